package io.bactrian.sandbox.yonsuite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Submit, audit, unaudit and delete. Assumed: an audit needs no submit first, and a repeat fails. */
record Lifecycle(BillStore bills) {
    /** The data of a batch-style reply, in which a business failure is one item's alone. */
    static ObjectNode batch(JsonNode items, Function<JsonNode, ObjectNode> action) {
        if (!items.isArray() || items.isEmpty()) {
            throw Refusal.wrongType("data");
        }
        ObjectNode result = Json.object().put("count", items.size());
        ArrayNode messages = result.putArray("messages");
        ArrayNode infos = result.putArray("infos");
        for (JsonNode item : items) {
            try {
                infos.add(action.apply(item));
            } catch (Refusal refusal) {
                if (!refusal.isBusiness()) {
                    throw refusal;
                }
                messages.add(refusal.getMessage());
            }
        }
        return result.put("sucessCount", infos.size()).put("failCount", messages.size());
    }

    ObjectNode submit(BillKind kind, JsonNode item) {
        return moved(kind, inState(kind, item, "单据已提交，不能重复提交", BillStore.OPEN), BillStore.SUBMITTED);
    }

    ObjectNode audit(BillKind kind, JsonNode item) {
        return moved(kind, inState(kind, item, "单据已审核，不能重复审核", BillStore.OPEN, BillStore.SUBMITTED), BillStore.AUDITED);
    }

    ObjectNode unaudit(BillKind kind, JsonNode item) {
        ObjectNode bill = inState(kind, item, "单据未审核，不能弃审", BillStore.AUDITED);
        if (Stream.of(BillKind.OUT, BillKind.IN)
                .flatMap(later -> bills.all(later).stream())
                .anyMatch(later -> later.findValuesAsText("sourceid")
                        .contains(bill.path("id").asText()))) {
            throw Refusal.business("已有下游单据，不能弃审");
        }
        return moved(kind, bill, BillStore.OPEN);
    }

    ObjectNode delete(BillKind kind, JsonNode item) {
        ObjectNode bill = inState(kind, item, "单据已提交或已审核，不能删除", BillStore.OPEN);
        bills.all(kind).remove(bill);
        return bill;
    }

    private ObjectNode inState(BillKind kind, JsonNode item, String otherwise, Integer... states) {
        ObjectNode bill = bills.get(kind, item.path("id").asText());
        bills.checkValues(bill);
        if (!List.of(states).contains(BillStore.state(bill))) {
            throw Refusal.business(otherwise);
        }
        return bill;
    }

    private ObjectNode moved(BillKind kind, ObjectNode bill, int state) {
        bills.move(kind, bill, state);
        return bill.deepCopy();
    }
}
