package io.bactrian.routes.lookup;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordTrace;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.steps.MappedFields;
import java.util.List;
import java.util.Optional;

/**
 * The values of a traced record, in JSON with secrets masked.
 *
 * @param inTable its row as it is now, if a keyed table has it
 * @param trouble why the table could not be read
 */
public record RecordContent(Optional<String> asRead, Optional<String> inTable, Optional<Message> trouble) {
    public static RecordContent of(RecordTrace trace, Project project) {
        Optional<String> asRead = asRead(trace, project.secrets());
        boolean sentIsKept = trace.events().stream()
                .filter(event -> event.kind() == RecordHistoryEvent.Kind.DELIVERED)
                .reduce((earlier, later) -> later)
                .flatMap(RecordHistoryEvent::sent)
                .isPresent();
        if (sentIsKept || !trace.record().targetState().inTarget()) {
            return new RecordContent(asRead, Optional.empty(), Optional.empty());
        }
        try {
            Scenario scenario = project.scenario(trace.scenarioName());
            Optional<Row> row = DeliveredTable.of(scenario).flatMap(table -> {
                try (table) {
                    return table.rows(List.of(trace.record().targetKey())).get(0);
                }
            });
            return new RecordContent(
                    asRead, row.map(found -> scenario.secrets().maskJson(Json.keep(found.fields()))), Optional.empty());
        } catch (ConfigException | TransientFailure | FatalFailure e) {
            return new RecordContent(
                    asRead,
                    Optional.empty(),
                    Optional.of(Message.of(
                            "cli.table-could-not-be-read", project.secrets().mask(Message.from(e)))));
        }
    }

    /** From its dead letter; else from its last delivery, or a later event that kept it. */
    public static Optional<String> asRead(RecordTrace trace, SecretMasker secrets) {
        Optional<String> ofEvent = trace.events().stream()
                .filter(event -> event.source().isPresent() || event.kind() == RecordHistoryEvent.Kind.DELIVERED)
                .reduce((earlier, later) -> later)
                .flatMap(RecordHistoryEvent::source);
        return trace.record()
                .letter()
                .map(DeadLetter::source)
                .or(() -> ofEvent)
                .or(() -> Optional.of(
                                RecordSnapshot.of(trace.record().snapshot()).source())
                        .filter(fields -> !fields.isEmpty())
                        .map(Json::keep))
                .map(json -> trace.isPart()
                        ? Json.keep(MappedFields.restored(Row.fromJson(json)).fields())
                        : json)
                .map(secrets::maskJson);
    }
}
