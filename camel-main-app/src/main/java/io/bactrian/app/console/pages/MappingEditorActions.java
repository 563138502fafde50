package io.bactrian.app.console.pages;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.FieldException;
import io.bactrian.connectors.TargetFields;
import io.bactrian.routes.preview.MapEditCheck;
import io.bactrian.transforms.message.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Tries a value, and saves the lines that were changed on top of the file as it is now. */
public record MappingEditorActions(ConsoleRequest request, MappingEditorCache cache) {
    public ConsoleResponse attempt() {
        return new ConsoleResponse.Fragment(MappingDraft.of(request, cache).result(request, request.value("value")));
    }

    public ConsoleResponse save() {
        MappingDraft draft = MappingDraft.of(request, cache);
        Map<String, String> now = draft.editor().values();
        Map<String, MapEditCheck.Edit> byInput = new LinkedHashMap<>();
        MappingDraft.edits(request.values()).stream()
                .filter(edit -> !edit.typed().equals(now.getOrDefault(edit.name(), "")))
                .forEach(edit -> byInput.put(MappingDraft.FIELD + edit.name(), edit));
        added(Stream.concat(now.keySet().stream(), byInput.values().stream().map(MapEditCheck.Edit::name))
                        .toList())
                .ifPresent(edit -> byInput.put(MappingDraft.NEW_VALUE, edit));
        refuseFaults(draft, byInput);
        Map<String, String> changes = new LinkedHashMap<>();
        byInput.values().forEach(edit -> changes.put(edit.name(), edit.typed()));
        if (!changes.isEmpty()) {
            draft.editor().save(changes);
            request.log(
                    draft.editor().scenario().name(),
                    Message.of(
                            "console.mapping-saved",
                            byInput.values().stream()
                                    .map(edit -> edit.name() + ": " + edit.was() + " → " + edit.typed())
                                    .collect(Collectors.joining("; "))));
        }
        return new ConsoleResponse.Redirect(
                draft.url(draft.editor().place()),
                Tone.GOOD,
                Message.of(
                        request.project().promoted().isPresent()
                                ? "label.saved-and-waits"
                                : "label.saved-lines-changed-applies",
                        changes.size()));
    }

    private Optional<MapEditCheck.Edit> added(List<String> taken) {
        if (request.value(MappingDraft.NEW_NAME).isEmpty()
                && request.value(MappingDraft.NEW_VALUE).isEmpty()) {
            return Optional.empty();
        }
        String name = request.required(MappingDraft.NEW_NAME);
        taken.stream()
                .filter(other -> Strings.CI.startsWith(other + ".", name + ".")
                        || Strings.CI.startsWith(name + ".", other + "."))
                .findFirst()
                .ifPresent(other -> {
                    throw new FieldException(MappingDraft.NEW_NAME, Message.of("console.field-has-a-line", other));
                });
        return Optional.of(new MapEditCheck.Edit(name, "", request.required(MappingDraft.NEW_VALUE)));
    }

    private void refuseFaults(MappingDraft draft, Map<String, MapEditCheck.Edit> byInput) {
        MappingEditorCache.Asked<TargetFields> fields = cache.targetFields(request.console(), draft.editor());
        MapEditCheck check = new MapEditCheck(
                draft.editor(),
                fields.value(),
                draft.shown(),
                () -> draft.samples().values().stream()
                        .flatMap(sample -> cache.reaching(request.console(), draft.editor(), sample).value().stream()));
        Map<String, Message> faults = new LinkedHashMap<>();
        List<MapEditCheck.Edit> all = List.copyOf(byInput.values());
        byInput.forEach((input, edit) -> check.fault(edit, all)
                .or(() -> fields.trouble()
                        .filter(any -> edit.was().isEmpty() || edit.typed().isEmpty())
                        .map(trouble -> Message.of("console.cannot-check-field", edit.name(), trouble)))
                .ifPresent(fault -> faults.put(input, fault)));
        if (!faults.isEmpty()) {
            throw new FieldException(faults);
        }
    }
}
