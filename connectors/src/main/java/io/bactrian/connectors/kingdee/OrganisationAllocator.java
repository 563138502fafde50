package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives other organisations their copies of audited master data. */
final class OrganisationAllocator {
    private final KingdeeForm form;
    private final ApprovalWorkflow approval;
    private final List<String> organisations;
    private final Map<String, String> ids = new ConcurrentHashMap<>();

    OrganisationAllocator(KingdeeForm form, ApprovalWorkflow approval, List<String> organisations) {
        this.form = form;
        this.approval = approval;
        this.organisations = organisations;
    }

    void allocate(List<SaveItem> items) {
        if (organisations.isEmpty() || items.isEmpty()) {
            return;
        }
        List<KingdeeForm.Existing> copies = form.find(SaveItem.rows(items));
        for (String organisation : organisations) {
            String id = ids.computeIfAbsent(organisation, this::findId);
            List<KingdeeForm.Existing> there = copies.stream()
                    .filter(copy -> SaveItem.alike(copy.organisation(), organisation))
                    .toList();
            List<SaveItem> due = SaveItem.where(
                    items, item -> item.failure().isEmpty() && there.stream().noneMatch(item::isCopiedBy));
            ObjectNode data = Json.MAPPER.createObjectNode();
            approval.operate(
                    "Allocate", due, records -> data.put("PkIds", records).put("TOrgIds", id));
            if (SaveItem.anyUnknown(items)) {
                SaveItem.putOff(items, Message.of("kingdee.saved-not-yet-allocated"));
                return;
            }
        }
    }

    private String findId(String number) {
        BillQuery query = new BillQuery(form.client(), "ORG_Organizations", List.of("FOrgId"));
        List<Row> found = query.page("FNumber = " + BillQuery.literal(number), "FOrgId", 0);
        if (found.isEmpty()) {
            throw new FatalFailure(form.client().context().say("kingdee.no-organisation-number-check", number));
        }
        return BillQuery.text(found.get(0), "FOrgId");
    }
}
