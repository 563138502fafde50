package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user must hear. A warning leaves the scenario fit to run; an untranslated part does not. */
final class ImportProblems {
    private final Set<Message> warnings = new LinkedHashSet<>();
    private final Set<Message> untranslated = new LinkedHashSet<>();

    void warn(String code, @Nullable Object... arguments) {
        warnings.add(Message.of(code, arguments));
    }

    void refuse(String code, @Nullable Object... arguments) {
        untranslated.add(Message.of(code, arguments));
    }

    /** One part's failure is noted, and the rest of the job is still translated. */
    void attempt(Message part, Runnable translation) {
        try {
            translation.run();
        } catch (UntranslatableException e) {
            untranslated.add(Message.text(part, ": ", e.message()));
        }
    }

    void refuseOtherKeys(Message part, JsonNode object, Set<String> known) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            if (!known.contains(entry.getKey()) && QeasyMetadata.given(entry.getValue())) {
                refuse("qeasy.has-no-counterpart", part, entry.getKey(), entry.getValue());
            }
        }
    }

    List<String> untranslated() {
        return untranslated.stream().map(Message::toString).toList();
    }

    List<Message> lines() {
        return Stream.concat(
                        warnings.stream().map(text -> Message.text(Message.of("qeasy.warning"), text)),
                        untranslated.stream().map(text -> Message.text(Message.of("qeasy.untranslated"), text)))
                .toList();
    }
}
