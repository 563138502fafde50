package io.bactrian.routes.preview;

import io.bactrian.connectors.TargetFields;
import io.bactrian.transforms.expression.FieldUsage;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.settings.YamlMappingEditor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds what is wrong with an edit of one line of a {@code map}, before it is saved.
 *
 * @param shown the sample that the person sees
 * @param others asked only if the shown one lacks a field, or failed in an earlier step
 */
public record MapEditCheck(
        MapStepEditor editor,
        Optional<TargetFields> fields,
        Optional<MapStepEditor.Sample> shown,
        Supplier<Stream<MapStepEditor.Sample>> others) {
    private static final Pattern VARIABLE = Pattern.compile("\\benv\\b");
    private static final Set<String> NOTHING = Set.of("", "null", "~", "\"\"", "${null}");

    /**
     * @param was the value when the person began to edit it
     * @param typed empty to delete the line
     */
    public record Edit(String name, String was, String typed) {}

    /** @param all the edits that are saved together with it */
    public Optional<Message> fault(Edit edit, List<Edit> all) {
        String now = editor.values().getOrDefault(edit.name, "");
        if (!now.equals(edit.was)) {
            return Optional.of(Message.of(
                    "check.line-changed-meanwhile", edit.name, now.isEmpty() ? Message.of("connector.empty") : now));
        }
        boolean hasSecret = editor.mapping().lines().stream()
                .anyMatch(line -> line.name().equals(edit.name)
                        && !YamlMappingEditor.typed(line.value()).equals(now));
        // Saved and run, it would put the value where a search shows it.
        if (hasSecret || VARIABLE.matcher(edit.typed).find()) {
            return Optional.of(Message.of("check.uses-env-secret-can", edit.name));
        }
        return ofName(edit, all)
                .or(() -> edit.typed.isEmpty() ? Optional.empty() : ofValue(edit.typed))
                .map(reason -> Message.text(edit.name, ": ", reason));
    }

    private Optional<Message> ofName(Edit edit, List<Edit> all) {
        if (!edit.typed.isEmpty()
                && fields.filter(known -> !known.knows(edit.name)).isPresent()) {
            Message hint = SpellingSuggester.nearest(
                            edit.name,
                            fields.orElseThrow().all().stream()
                                    .map(TargetFields.Field::suggestion)
                                    .toList())
                    .map(near -> Message.of("check.did-you-mean", near))
                    .orElse(Message.NONE);
            return Optional.of(Message.of("check.target-lacks-field", hint));
        }
        Map<String, String> after = editor.values();
        all.forEach(other -> after.put(other.name, other.typed));
        return fields.flatMap(known -> known.find(edit.name))
                .filter(field -> field.required()
                        && after.entrySet().stream()
                                .noneMatch(
                                        line -> field.isGivenBy(line.getKey()) && !NOTHING.contains(line.getValue())))
                .map(field -> Message.of("check.field-is-required"));
    }

    private Optional<Message> ofValue(String typed) {
        MapStepEditor.Trial trial = editor.attempt(
                typed,
                shown.filter(MapEditCheck::isSound)
                        .or(() -> others.get().filter(MapEditCheck::isSound).findFirst())
                        .or(() -> shown));
        if (trial instanceof MapStepEditor.Fails fails) {
            return Optional.of(fails.reason());
        }
        return absent(trial).stream()
                .filter(gap -> others.get()
                        .map(sample -> editor.attempt(typed, Optional.of(sample)))
                        .noneMatch(other -> other instanceof MapStepEditor.Gives
                                && absent(other).stream()
                                        .noneMatch(own -> own.name().equals(gap.name()))))
                .findFirst()
                .map(gap -> Message.of(
                        "check.no-sample-has-field",
                        FieldUsage.plain(gap.name()),
                        SpellingSuggester.nearest(gap.word(), gap.neighbours())
                                .map(near -> Message.of("check.did-you-mean", near))
                                .orElse(Message.NONE),
                        "${" + FieldUsage.plain(gap.name()) + " ?? null}"));
    }

    private static boolean isSound(MapStepEditor.Sample sample) {
        return sample.obstacle().isEmpty();
    }

    private static List<FieldUsage.Gap> absent(MapStepEditor.Trial trial) {
        return trial instanceof MapStepEditor.Gives gives ? gives.absent() : List.of();
    }
}
