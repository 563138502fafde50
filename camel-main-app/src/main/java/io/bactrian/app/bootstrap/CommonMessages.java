package io.bactrian.app.bootstrap;

import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RunCounts;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Locale;

/** Phrases that several commands share. */
public final class CommonMessages {
    private CommonMessages() {}

    public static Message counts(RunCounts counts) {
        return counts(counts, Message.state(RecordStatus.DELIVERED));
    }

    /** @param verb for what is done to a record */
    public static Message counts(RunCounts counts, Message verb) {
        return Message.of(
                "cli.read-filtered-unchanged-dead",
                counts.read(),
                counts.filtered(),
                counts.unchanged(),
                counts.delivered(),
                verb,
                counts.dead(),
                counts.pending() > 0 ? Message.text(" + ", Message.of("cli.pending", counts.pending())) : "");
    }

    /** @param state as JSON has it */
    public static Message label(String state) {
        return Message.of("state." + state.replace(' ', '-'));
    }

    /** For JSON. */
    public static String of(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static List<Message> neverFound(List<String> fields) {
        return fields.isEmpty() ? List.of() : List.of(Message.of("cli.no-record-had-field", String.join(", ", fields)));
    }
}
