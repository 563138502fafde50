package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives other organisations their copies of audited master data. */
final class OrganisationAllocator {
    private final KingdeeClient client;
    private final KingdeeForm form;
    private final ApprovalWorkflow approval;
    private final List<String> organisations;
    private final Map<String, String> ids = new ConcurrentHashMap<>();

    OrganisationAllocator(
            KingdeeClient client, KingdeeForm form, ApprovalWorkflow approval, List<String> organisations) {
        this.client = client;
        this.form = form;
        this.approval = approval;
        this.organisations = organisations;
    }

    void allocate(List<SaveItem> items) {
        if (organisations.isEmpty() || items.isEmpty()) {
            return;
        }
        List<KingdeeForm.Existing> copies =
                form.find(items.stream().map(SaveItem::row).toList());
        for (String organisation : organisations) {
            String id = id(organisation);
            approval.operate(
                    "Allocate",
                    items.stream()
                            .filter(item -> item.failure().isEmpty()
                                    && copies.stream()
                                            .noneMatch(copy -> item.isCopiedBy(copy)
                                                    && SaveItem.alike(copy.organisation(), organisation)))
                            .toList(),
                    records ->
                            Json.MAPPER.createObjectNode().put("PkIds", records).put("TOrgIds", id));
            if (SaveItem.anyUnknown(items)) {
                SaveItem.putOff(items, Message.of("kingdee.saved-not-yet-allocated"));
                return;
            }
        }
    }

    private String id(String organisation) {
        return ids.computeIfAbsent(
                organisation,
                number -> new BillQuery(client, "ORG_Organizations", List.of("FOrgId"))
                        .page("FNumber = " + BillQuery.literal(number), "FOrgId", 0).stream()
                                .findFirst()
                                .map(row -> BillQuery.text(row, "FOrgId"))
                                .orElseThrow(() -> new FatalFailure(
                                        client.context().say("kingdee.no-organisation-number-check", number))));
    }
}
