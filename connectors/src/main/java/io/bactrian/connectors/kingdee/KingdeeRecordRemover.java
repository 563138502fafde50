package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes or forbids records that were delivered. One that is gone already counts as done. */
record KingdeeRecordRemover(
        KingdeeForm form, ApprovalWorkflow approval, Optional<BillUpdateRules> bills, KingdeeOptions options) {
    private static final String FORBIDDEN = "FForbidStatus";

    WritePlan plan(List<Row> keys, List<EarlierWrites> earlier) {
        List<SaveItem> items = form.lookUp(keys);
        form.refuseRenumbered(items, earlier);
        bills.ifPresent(rules -> rules.examineForDeletion(items, earlier, options.audit()));
        return new WritePlan() {
            @Override
            public boolean exists(int index) {
                return items.get(index).id().isPresent();
            }

            @Override
            public List<Outcome> write() {
                if (options.forbids()) {
                    switchTo(true, SaveItem.present(items));
                } else {
                    delete(items);
                }
                return items.stream().map(KingdeeRecordRemover.this::outcome).toList();
            }
        };
    }

    private Outcome outcome(SaveItem item) {
        Message done = options.forbids() ? Message.of("kingdee.forbidden") : Message.of("kingdee.deleted");
        Message reply =
                item.id().map(id -> Message.of("kingdee.id", id, done)).orElse(Message.of("kingdee.gone-already"));
        return item.failure().orElse(new Outcome.Accepted(reply, null));
    }

    /** A record that may not be deleted, as when another bill uses it, gets its audit back. */
    private void delete(List<SaveItem> items) {
        List<SaveItem> reopened = approval.reopen(SaveItem.present(items));
        if (SaveItem.anyUnknown(items)) {
            SaveItem.putOff(items, Message.of("kingdee.not-yet-deleted"));
            return;
        }
        approval.operate("Delete", SaveItem.present(items), ApprovalWorkflow::byIds);
        if (!SaveItem.anyUnknown(items) && options.audit()) {
            approval.approve(SaveItem.where(reopened, item -> item.failure().isPresent()));
        }
    }

    /** Kingdee refuses to forbid or enable a record twice. */
    void switchTo(boolean forbidden, List<SaveItem> items) {
        if (items.isEmpty()) {
            return;
        }
        Set<String> toSwitch = form.select(List.of(form.primaryKey(), FORBIDDEN), form.only(items)).stream()
                .filter(row -> BillQuery.text(row, FORBIDDEN).equals("B") != forbidden)
                .map(form::idOf)
                .collect(Collectors.toSet());
        List<SaveItem> due =
                SaveItem.where(items, item -> toSwitch.contains(item.id().orElseThrow()));
        approval.operate(forbidden ? "Forbid" : "Enable", due, ApprovalWorkflow::byIds);
    }
}
