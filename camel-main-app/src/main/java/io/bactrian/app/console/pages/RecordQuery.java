package io.bactrian.app.console.pages;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.ledger.MissingGroupMembers;
import io.bactrian.ledger.RecordListReader;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.lookup.DeliveredTable;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;

/** The records that the list's form asks for, read a few at a time. A keyed table's values are fetched from the table. */
final class RecordQuery implements AutoCloseable {
    /** After the names "field" and "value", for each of the form's conditions. */
    static final List<String> CONDITIONS = List.of("", "2");

    /** @param next absent at the end */
    record Page(List<ListedRecord> records, Optional<RecordListReader.Position> next) {}

    private final ConsoleRequest request;
    private final RecordListReader reader;
    private final RecordListReader.Selection selection;
    private final Optional<DeliveredTable> table;
    private final List<FieldCondition> conditions;
    private long withoutContent;

    /** @param records the name of a scenario, or of its parts */
    RecordQuery(ConsoleRequest request, String records) {
        ConsoleRequest.Period period = request.period();
        Optional<Scenario> scenario = new ConfigErrors()
                .attempt(() -> request.project().scenario(ListedRecord.scenarioOf(records)))
                .filter(own -> own.sentName().equals(records));
        this.request = request;
        this.conditions = CONDITIONS.stream()
                .filter(suffix -> !(request.value("field" + suffix) + request.value("value" + suffix)).isEmpty())
                .map(suffix -> new FieldCondition(
                        request.value("field" + suffix),
                        request.required("value" + suffix),
                        request.project().zone()))
                .toList();
        this.reader = request.ledger().recordList(records);
        this.selection = new RecordListReader.Selection(
                Optional.ofNullable(EnumUtils.getEnum(RecordStatus.class, request.value("state"))),
                Optional.of(new MissingGroupMembers.Span(
                                period.from().orElse(Instant.EPOCH),
                                period.to().orElse(Instant.now().plusSeconds(60))))
                        .filter(any -> period.from().or(period::to).isPresent()),
                scenario.filter(Scenario::replaces).isPresent());
        this.table = scenario.flatMap(DeliveredTable::of);
    }

    /** @param withValues whether a table's values are wanted even if no value is asked for */
    Page read(RecordListReader.Position position, boolean withValues) {
        RecordListReader.Page page = reader.read(selection, position);
        List<ListedRecord> records = page.records().stream()
                .map(trace -> ListedRecord.of(trace, request.project().secrets()))
                .toList();
        if (withValues || !conditions.isEmpty()) {
            records = table.isPresent() ? withRows(records, table.get()) : records;
            withoutContent += records.stream()
                    .filter(record -> record.contents().isEmpty())
                    .count();
        }
        return new Page(
                records.stream()
                        .filter(record -> conditions.stream().allMatch(condition -> condition.holds(record.contents())))
                        .toList(),
                page.next());
    }

    private static List<ListedRecord> withRows(List<ListedRecord> records, DeliveredTable table) {
        List<TargetKey> keys = records.stream()
                .map(record -> record.trace().record())
                .filter(record -> record.targetState().inTarget())
                .map(TrackedRecord::targetKey)
                .toList();
        Iterator<Optional<Row>> rows = (keys.isEmpty() ? List.<Optional<Row>>of() : table.rows(keys)).iterator();
        return records.stream()
                .map(record -> record.trace().record().targetState().inTarget()
                        ? new ListedRecord(record.trace(), record.read(), rows.next())
                        : record)
                .toList();
    }

    /** What is asked for, in short. */
    Message describe() {
        ConsoleRequest.Period period = request.period();
        List<Object> parts = new ArrayList<>(conditions);
        selection.state().ifPresent(state -> parts.add(Message.state(state)));
        if (parts.isEmpty() || selection.span().isPresent()) {
            parts.add(request.describe(period));
        }
        return Message.join(", ", parts);
    }

    /** Why the records so far may not be all that were meant. */
    List<Message> warnings() {
        List<Message> warnings = new ArrayList<>(conditions.stream()
                .flatMap(condition -> condition.unknownField().stream())
                .toList());
        if (withoutContent > 0) {
            warnings.add(Message.of("console.values-not-kept", withoutContent));
        }
        return warnings;
    }

    @Override
    public void close() {
        table.ifPresent(DeliveredTable::close);
    }
}
