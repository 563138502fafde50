package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.RecordComparison;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What bills need beyond master data: other people's work is left alone, and lines keep their ids. */
final class BillUpdateRules {
    static final String AUDITED = "audited";
    static final String EDITED = "edited";
    static final String FOREIGN = "foreign";

    private final KingdeeForm form;
    private final SavedRecordReader readBack;
    private final Set<String> overwrite;

    BillUpdateRules(KingdeeForm form, Set<String> overwrite) {
        this.form = form;
        this.readBack = new SavedRecordReader(form);
        this.overwrite = overwrite;
    }

    /**
     * Refuses the bills that may not be changed.
     *
     * @param earlier for each, what Kingdee may hold from us
     * @return those that are to be saved; the others that are sound are in Kingdee just so already
     */
    List<SaveItem> examine(List<SaveItem> items, List<EarlierWrites> earlier) {
        read(items, earlier);
        List<SaveItem> toSave = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            SaveItem item = items.get(index);
            RecordFieldMatcher layout = layout(item.row());
            if (item.failure().isEmpty() && item.id().isEmpty() && hasNoLines(item.row(), layout)) {
                item.refuse(Message.of("kingdee.new-bill-no-lines"));
            }
            if (item.failure().isEmpty() && (item.held().isEmpty() || mayChange(item, layout, earlier.get(index)))) {
                item.sendAs(withLineIds(item, layout));
                toSave.add(item);
            } else if (isForeign(earlier.get(index))) {
                item.staysForeign();
            }
        }
        return toSave;
    }

    private static boolean hasNoLines(Row row, RecordFieldMatcher layout) {
        return !layout.entries().isEmpty()
                && layout.entries().stream()
                        .allMatch(entry -> RecordFieldMatcher.lines(row, entry).isEmpty());
    }

    /** Refuses the bills that may not be deleted. Our own audit is no obstacle. */
    void examineForDeletion(List<SaveItem> items, List<EarlierWrites> earlier, boolean auditedByUs) {
        read(items, earlier);
        for (int index = 0; index < items.size(); index++) {
            SaveItem item = items.get(index);
            if (item.held().isPresent()) {
                allows(item, earlier.get(index), !auditedByUs, Message.of("kingdee.it-is-withdrawn"));
            }
        }
    }

    private void read(List<SaveItem> items, List<EarlierWrites> earlier) {
        readBack.read(
                SaveItem.present(items),
                Stream.concat(
                                items.stream().map(SaveItem::row),
                                earlier.stream().flatMap(past -> past.sent().stream()))
                        .toList());
    }

    private RecordFieldMatcher layout(Row row) {
        return form.schema().layout(List.of(row));
    }

    /** What no query gives back is compared with what was last sent. */
    private Optional<Message> change(SaveItem item, RecordFieldMatcher layout, EarlierWrites earlier) {
        List<RecordComparison.Difference> differences = readBack.differences(item);
        return differences.isEmpty()
                ? earlier.sent().stream()
                        .limit(1)
                        .filter(sent -> !layout(sent).unread().equals(layout.unread()))
                        .map(any -> Message.of("kingdee.list-inside-changed"))
                        .findFirst()
                : Optional.of(RecordComparer.first(differences));
    }

    private boolean mayChange(SaveItem item, RecordFieldMatcher layout, EarlierWrites earlier) {
        Row held = item.held().orElseThrow();
        if (change(item, layout, earlier)
                .filter(change -> allows(item, earlier, true, change))
                .isEmpty()) {
            return false;
        }
        layout.entries().stream()
                .filter(entry -> RecordFieldMatcher.lines(item.row(), entry).isEmpty()
                        && !RecordFieldMatcher.lines(held, entry).isEmpty())
                .findFirst()
                .ifPresent(entry -> item.refuse(Message.of("kingdee.no-lines-left-kingdee", entry)));
        return item.failure().isEmpty();
    }

    private static boolean isForeign(EarlierWrites past) {
        return past.sent().isEmpty() || past.result().valueOf(FOREIGN).isPresent();
    }

    private boolean allows(SaveItem item, EarlierWrites past, boolean auditCounts, Message change) {
        List<Row> earlier = past.sent();
        Row held = item.held().orElseThrow();
        Map<String, Message> obstacles = new LinkedHashMap<>();
        if (isForeign(past)) {
            obstacles.put(FOREIGN, Message.of("kingdee.not-sent-scenario"));
        } else if (earlier.stream()
                .noneMatch(sent -> form.comparer(sent).differences(sent, held).isEmpty())) {
            obstacles.put(
                    EDITED,
                    Message.of(
                            "kingdee.was-edited-there",
                            RecordComparer.first(form.comparer(earlier.get(0)).differences(earlier.get(0), held))));
        }
        if (auditCounts && item.status() != DocumentStatus.OPEN) {
            obstacles.put(
                    AUDITED,
                    item.status() == DocumentStatus.AUDITED
                            ? Message.of("kingdee.is-audited")
                            : Message.of("kingdee.submitted-audit"));
        }
        obstacles.keySet().removeAll(overwrite);
        if (!obstacles.isEmpty()) {
            Message why = Message.join(Message.of("cli.and"), obstacles.values());
            item.refuse(Message.of(
                    "kingdee.bill-kingdee-left-although",
                    why,
                    why.toString().contains(change.toString()) ? Message.of("kingdee.differs-source") : change,
                    obstacles.keySet()));
        }
        return obstacles.isEmpty();
    }

    /** Kingdee changes a line whose id is sent, adds one that has none, and deletes the rest. */
    private static Row withLineIds(SaveItem item, RecordFieldMatcher layout) {
        Row model = Row.of(item.row().fields());
        for (String entry : layout.entries()) {
            String id = layout.lineId(entry);
            List<Row> theirs = item.held()
                    .map(held -> RecordFieldMatcher.lines(held, entry))
                    .orElse(List.of());
            model.fields()
                    .put(
                            entry,
                            MatchedBillLines.of(
                                            RecordFieldMatcher.lines(item.row(), entry), theirs, layout.cells(entry))
                                    .stream()
                                    .filter(pair -> pair.ours().isPresent())
                                    .map(pair -> {
                                        Row line = Row.of(pair.theirs()
                                                .flatMap(old -> old.valueOf(id))
                                                .map(value -> Map.of(id, value))
                                                .orElse(Map.of()));
                                        pair.ours().orElseThrow().fields().forEach((name, value) -> {
                                            if (!name.equalsIgnoreCase(id)) {
                                                line.fields().put(name, value);
                                            }
                                        });
                                        return line.fields();
                                    })
                                    .toList());
        }
        return model;
    }

    /** Kingdee's copy, if a save left it other than as it was sent. */
    Optional<Row> altered(SaveItem item) {
        return item.held()
                .filter(held -> item.touched() && !readBack.differences(item).isEmpty());
    }
}
