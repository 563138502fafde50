package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What bills need beyond master data: other people's work is left alone, and lines keep their ids. */
record BillUpdateRules(KingdeeForm form, SavedRecordReader readBack, Set<String> overwrite) {
    static final String AUDITED = "audited";
    static final String EDITED = "edited";
    static final String FOREIGN = "foreign";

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
            MappedFormFields layout = form.layout(item.row());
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

    private static boolean hasNoLines(Row row, MappedFormFields layout) {
        return !layout.entries().isEmpty()
                && layout.entries().stream().noneMatch(entry -> MappedFormFields.hasLines(row, entry));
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
        List<Row> mapped = new ArrayList<>(SaveItem.rows(items));
        earlier.forEach(past -> mapped.addAll(past.sent()));
        readBack.read(SaveItem.present(items), mapped);
    }

    /** What no query gives back is compared with what was last sent. */
    private Optional<Message> change(SaveItem item, MappedFormFields layout, EarlierWrites earlier) {
        List<RecordComparisonResult.Difference> differences = readBack.differences(item);
        if (!differences.isEmpty()) {
            return Optional.of(RecordComparer.first(differences));
        }
        List<Row> sent = earlier.sent();
        boolean same = sent.isEmpty() || form.layout(sent.get(0)).unread().equals(layout.unread());
        return same ? Optional.empty() : Optional.of(Message.of("kingdee.list-inside-changed"));
    }

    private boolean mayChange(SaveItem item, MappedFormFields layout, EarlierWrites earlier) {
        Optional<Message> change = change(item, layout, earlier);
        if (change.isEmpty() || !allows(item, earlier, true, change.get())) {
            return false;
        }
        item.refuseIfEmptied(layout.entries());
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
            Message edit = RecordComparer.first(form.comparer(earlier.get(0)).differences(earlier.get(0), held));
            obstacles.put(EDITED, Message.of("kingdee.was-edited-there", edit));
        }
        if (auditCounts && item.status() != DocumentStatus.OPEN) {
            boolean audited = item.status() == DocumentStatus.AUDITED;
            obstacles.put(AUDITED, audited ? Message.of("kingdee.is-audited") : Message.of("kingdee.submitted-audit"));
        }
        obstacles.keySet().removeAll(overwrite);
        if (!obstacles.isEmpty()) {
            Message why = Message.join(Message.of("cli.and"), obstacles.values());
            Message what = why.toString().contains(change.toString()) ? Message.of("kingdee.differs-source") : change;
            item.refuse(Message.of("kingdee.bill-kingdee-left-although", why, what, obstacles.keySet()));
        }
        return obstacles.isEmpty();
    }

    /** Kingdee changes a line whose id is sent, adds one that has none, and deletes the rest. */
    private static Row withLineIds(SaveItem item, MappedFormFields layout) {
        Row model = Row.of(item.row().fields());
        for (String entry : layout.entries()) {
            String id = layout.lineId(entry);
            List<Row> theirs = item.heldLines(entry);
            List<Row> ours = MappedFormFields.lines(item.row(), entry);
            List<?> lines = BillLinePair.of(ours, theirs, layout.cells(entry)).stream()
                    .filter(pair -> pair.ours().isPresent())
                    .map(pair -> withLineId(pair, id))
                    .toList();
            model.fields().put(entry, lines);
        }
        return model;
    }

    private static Map<String, @Nullable Object> withLineId(BillLinePair pair, String id) {
        Map<String, @Nullable Object> line = new LinkedHashMap<>();
        pair.theirs().flatMap(old -> old.valueOf(id)).ifPresent(value -> line.put(id, value));
        pair.ours().orElseThrow().fields().forEach((name, value) -> {
            if (!name.equalsIgnoreCase(id)) {
                line.put(name, value);
            }
        });
        return line;
    }

    /** Kingdee's copy, if a save left it other than as it was sent. */
    Optional<Row> altered(SaveItem item) {
        return item.touched() && !readBack.differences(item).isEmpty() ? item.held() : Optional.empty();
    }
}
