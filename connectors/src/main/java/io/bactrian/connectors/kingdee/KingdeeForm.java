package io.bactrian.connectors.kingdee;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.transforms.data.Keys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One form: how its records are keyed, and finding them by key. */
final class KingdeeForm {
    static final String NUMBER = "FNumber";
    static final String BILL_NUMBER = "FBillNo";
    static final Pattern FORM_ID = Pattern.compile("\\w+");

    /** Two dots reach the number of a flexible field's dimension. */
    static final Pattern FIELD = Pattern.compile("\\w+(\\.\\w+){0,2}");

    static final String ORGANISATION = "FUseOrgId.FNumber";
    private static final String STATUS = "FDocumentStatus";

    /** A record that Kingdee holds. */
    record Existing(String id, String number, DocumentStatus status, List<String> key, String organisation) {}

    private final KingdeeClient client;
    private final String id;
    private final List<String> keyFields;
    private final FormMetadataCache schema;

    KingdeeForm(KingdeeClient client, String id, List<String> keyFields) {
        this.client = client;
        this.id = id;
        this.keyFields = keyFields;
        this.schema = new FormMetadataCache(client, id, isBill(id, keyFields));
    }

    /** Whatever is not plainly master data gets a bill's protection. */
    static boolean isBill(String id, List<String> keyFields) {
        return keyFields.stream().anyMatch(BILL_NUMBER::equalsIgnoreCase)
                || !(id.toUpperCase(Locale.ROOT).startsWith("BD_")
                        || keyFields.stream().anyMatch(NUMBER::equalsIgnoreCase));
    }

    boolean isBill() {
        return isBill(id, keyFields);
    }

    String id() {
        return id;
    }

    List<String> keyFields() {
        return keyFields;
    }

    List<String> keyOf(Row row) {
        return keyFields.stream()
                .map(field -> Keys.part(field, row.findIgnoringCase(field).orElse(null)))
                .toList();
    }

    /**
     * The organisation that uses the record, else the one that creates it; empty if it names neither. One that it names
     * without a number cannot be matched, and is refused.
     */
    static String organisationOf(Row row) {
        return Stream.of("FUseOrgId", "FCreateOrgId")
                .filter(field -> row.findIgnoringCase(field).isPresent())
                .findFirst()
                .map(field -> Keys.part(
                        field + ".FNumber",
                        row.findIgnoringCase(field + ".FNumber").orElse(null)))
                .orElse("");
    }

    FormMetadataCache schema() {
        return schema;
    }

    RecordComparer comparer(Row row) {
        return new RecordComparer(schema.layout(List.of(row)));
    }

    String primaryKey() {
        return schema.primaryKey();
    }

    /** The field that people know a record by. */
    String numberField() {
        return isBill() ? BILL_NUMBER : NUMBER;
    }

    private boolean hasNumber() {
        return keyFields.stream().anyMatch(numberField()::equalsIgnoreCase)
                || schema.metadata()
                        .map(known -> known.head().fields().containsKey(numberField()))
                        .orElseGet(() -> schema.canQuery(numberField()));
    }

    BillQuery query(List<String> columns) {
        return new BillQuery(client, id, columns);
    }

    /** Every record, in any organisation, that Kingdee takes to have one of these rows' keys. */
    List<Existing> find(List<Row> rows) {
        Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        columns.addAll(List.of(primaryKey(), STATUS));
        columns.addAll(keyFields);
        if (hasNumber()) {
            columns.add(numberField());
        }
        if (rows.stream().anyMatch(row -> !organisationOf(row).isEmpty())) {
            columns.add(ORGANISATION);
        }
        return query(List.copyOf(columns))
                .all(BillQuery.among(keyFields, rows.stream().map(this::keyOf).toList()), primaryKey())
                .stream()
                .map(row -> new Existing(
                        BillQuery.text(row, primaryKey()),
                        BillQuery.text(row, numberField()),
                        DocumentStatus.of(BillQuery.text(row, STATUS)),
                        keyFields.stream()
                                .map(field -> BillQuery.text(row, field))
                                .toList(),
                        BillQuery.text(row, ORGANISATION)))
                .toList();
    }

    /** One item for each row, matched with what Kingdee holds. */
    List<SaveItem> lookUp(List<Row> rows) {
        List<Existing> found = find(rows);
        List<SaveItem> items = rows.stream()
                .map(row -> new SaveItem(schema.withLists(row), this))
                .toList();
        items.forEach(item -> item.match(found));
        return items;
    }

    /** A record that is not under its key, and still under its id, would be made a second time. */
    void refuseRenumbered(List<SaveItem> items, List<EarlierWrites> earlier) {
        Map<String, SaveItem> lost = new HashMap<>();
        IntStream.range(0, items.size())
                .filter(index -> items.get(index).id().isEmpty()
                        && items.get(index).failure().isEmpty())
                .forEach(index -> earlier.get(index)
                        .result()
                        .valueOf("id")
                        .ifPresent(id -> lost.put(Values.text(id), items.get(index))));
        if (!lost.isEmpty()) {
            List<String> names = Stream.concat(
                            keyFields.stream(),
                            Stream.of(numberField())
                                    .filter(number ->
                                            hasNumber() && keyFields.stream().noneMatch(number::equalsIgnoreCase)))
                    .toList();
            query(Stream.concat(Stream.of(primaryKey()), names.stream()).toList())
                    .all(withIds(lost.keySet().stream()), primaryKey())
                    .forEach(row -> requireNonNull(lost.get(BillQuery.text(row, primaryKey())))
                            .refuse(Message.of(
                                    "kingdee.kingdee-now-record-change",
                                    names.stream()
                                            .map(field -> BillQuery.text(row, field))
                                            .filter(text -> !text.isBlank())
                                            .collect(Collectors.joining("|")))));
        }
    }

    /** A condition that only these records meet. */
    String only(List<SaveItem> items) {
        return withIds(items.stream().map(item -> item.id().orElseThrow()));
    }

    private String withIds(Stream<String> ids) {
        return BillQuery.among(List.of(primaryKey()), ids.map(List::of).toList());
    }
}
