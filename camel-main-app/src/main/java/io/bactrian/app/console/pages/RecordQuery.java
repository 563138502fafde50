package io.bactrian.app.console.pages;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.ledger.MissingGroupMembers;
import io.bactrian.ledger.RecordListReader;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.lookup.DeliveredTable;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** The records that the list's form asks for, read a few at a time. A keyed table's values are fetched from the table. */
final class RecordQuery implements AutoCloseable {
    private static final Pattern INDEX = Pattern.compile("\\[\\d+]");
    private static final Pattern DAY = Pattern.compile("\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?日?");

    /** @param next absent at the end */
    record Page(List<ListedRecord> records, Optional<RecordListReader.Position> next) {}

    private final ConsoleRequest request;
    private final RecordListReader reader;
    private final RecordListReader.Selection selection;
    private final Optional<DeliveredTable> table;
    private final String field;
    private final String value;
    private final Optional<LocalDate> day;
    private final Set<String> fieldsSeen = new TreeSet<>();
    private boolean fieldFound;

    /** @param records the name of a scenario, or of its parts */
    RecordQuery(ConsoleRequest request, String records) {
        ConsoleRequest.Period period = request.period();
        this.request = request;
        this.field = BusinessNumbers.normalize(request.value("field"));
        this.value = BusinessNumbers.normalize(field.isEmpty() ? request.value("value") : request.required("value"));
        this.day = Optional.of(value).filter(DAY.asMatchPredicate()).flatMap(this::dayOf);
        this.reader = request.ledger().recordList(records);
        this.selection = new RecordListReader.Selection(
                Optional.ofNullable(EnumUtils.getEnum(RecordStatus.class, request.value("state"))),
                Optional.of(new MissingGroupMembers.Span(
                                period.from().orElse(Instant.EPOCH),
                                period.to().orElse(Instant.now().plusSeconds(60))))
                        .filter(any -> period.from().or(period::to).isPresent()));
        this.table = new ConfigErrors()
                .attempt(() -> request.project().scenario(ListedRecord.scenarioOf(records)))
                .filter(scenario -> scenario.sentName().equals(records))
                .flatMap(DeliveredTable::of);
    }

    boolean asksForValue() {
        return !value.isEmpty();
    }

    /** @param withValues whether a table's values are wanted even if no value is asked for */
    Page read(RecordListReader.Position position, boolean withValues) {
        RecordListReader.Page page = reader.read(selection, position);
        List<ListedRecord> records = page.records().stream()
                .map(trace -> ListedRecord.of(trace, request.project().secrets()))
                .toList();
        if (table.isPresent() && (withValues || asksForValue())) {
            records = withRows(records, table.get());
        }
        return new Page(
                records.stream()
                        .filter(record ->
                                !asksForValue() || record.contents().stream().anyMatch(this::matches))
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

    private boolean matches(Row row) {
        return row.flat().entrySet().stream()
                .anyMatch(own -> isAskedFor(own.getKey()) && own.getValue() != null && matches(own.getValue()));
    }

    /** By its whole name, or any whole words of it: FCustId and goodsNo find FCustId.FNumber and goodsDetail[0].goodsNo. */
    private boolean isAskedFor(String flat) {
        String name = flat.indexOf('[') < 0 ? flat : INDEX.matcher(flat).replaceAll("");
        if (fieldsSeen.size() < 500) {
            fieldsSeen.add(name);
        }
        boolean same = field.isEmpty() || ("." + name.toUpperCase(Locale.ROOT) + ".").contains("." + field + ".");
        fieldFound |= same;
        return same;
    }

    private boolean matches(Object own) {
        String text = BusinessNumbers.normalize(RecordKeys.text(own));
        if (value.endsWith("*")) {
            return text.startsWith(StringUtils.chop(value));
        }
        if (day.isPresent() && Times.looksLikeOne(text)) {
            return day.equals(dayOf(text));
        }
        // 19.9 is 19.90, but the code 007 is not 7.
        return text.equals(value)
                || ((own instanceof Number || text.contains("."))
                        && Values.asNumber(own)
                                .flatMap(number -> Values.asNumber(value).map(number::compareTo))
                                .equals(Optional.of(0)));
    }

    private Optional<LocalDate> dayOf(String time) {
        try {
            return Optional.of(Times.parse(time, request.project().zone()).toLocalDate());
        } catch (RecordException noTime) {
            return Optional.empty();
        }
    }

    /** Present if none of the records that were read has the field, which is then most likely misspelt. */
    Optional<Message> unknownField() {
        return Optional.of(Message.of(
                        "console.no-record-has-field",
                        request.value("field"),
                        StringUtils.abbreviate(String.join(", ", fieldsSeen), 1000)))
                .filter(any -> !fieldFound && !fieldsSeen.isEmpty());
    }

    @Override
    public void close() {
        table.ifPresent(DeliveredTable::close);
    }
}
