package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves saved records through Kingdee's approval and its other operations, a batch to a call.
 *
 * @param options the target's, of which those that answer Kingdee's questions apply here too
 */
record ApprovalWorkflow(KingdeeClient client, KingdeeForm form, ObjectNode options) {
    /** Servers differ on editing an approved record, and no code for the refusal is documented. */
    private static final Pattern EDIT_REFUSED =
            Pattern.compile("(?<!未)审核|已提交|不(允许|能|可)(修改|编辑)|audited|approved|submitted", Pattern.CASE_INSENSITIVE);

    private static final Pattern STOCK_QUESTION = Pattern.compile("库存.*(是否继续|可以忽略)|STK_InvCheckResult");
    private static final Map<String, String> OPTIONS = Map.of(
            "Submit", "(?i)IgnoreInterationFlag",
            "Audit", "(?i)IgnoreInterationFlag|InterationFlags",
            "UnAudit", "(?i)IgnoreInterationFlag|InterationFlags");

    void approve(List<SaveItem> items) {
        move("Submit", in(items, DocumentStatus.OPEN, SaveItem::wantsApproval), DocumentStatus.SUBMITTED);
        move("Audit", in(items, DocumentStatus.SUBMITTED, SaveItem::wantsApproval), DocumentStatus.AUDITED);
    }

    /** Takes out of approval the records whose change was refused for being in it, and returns those. */
    List<SaveItem> reopenRefused(List<SaveItem> items) {
        Predicate<SaveItem> refused = item -> item.failure().orElse(null) instanceof Outcome.Rejected rejected
                && EDIT_REFUSED.matcher(rejected.reason().toString()).find();
        return reopen(SaveItem.where(items, refused));
    }

    /** Takes out of approval those that are in it, and returns those. */
    List<SaveItem> reopen(List<SaveItem> items) {
        List<SaveItem> submitted = in(items, DocumentStatus.SUBMITTED, any -> true);
        List<SaveItem> audited = in(items, DocumentStatus.AUDITED, any -> true);
        move("CancelAssign", submitted, DocumentStatus.OPEN);
        if (!SaveItem.anyUnknown(submitted)) {
            move("UnAudit", audited, DocumentStatus.OPEN);
        }
        List<SaveItem> reopened = Stream.concat(submitted.stream(), audited.stream())
                .filter(item -> item.status() == DocumentStatus.OPEN)
                .toList();
        reopened.forEach(SaveItem::reopen);
        return reopened;
    }

    private static List<SaveItem> in(List<SaveItem> items, DocumentStatus status, Predicate<SaveItem> wanted) {
        return SaveItem.where(items, item -> item.status() == status && wanted.test(item));
    }

    /**
     * After anything but a plain success, the records' own status decides: the reply may have been lost, or a workflow
     * may have moved them already.
     */
    private void move(String operation, List<SaveItem> items, DocumentStatus goal) {
        if (items.isEmpty()) {
            return;
        }
        Function<SaveItem, Outcome> failure;
        try {
            ResponseStatus status = client.operate(operation, form.id(), withOptions(operation, byIds(ids(items))));
            if (status.success()) {
                items.forEach(item -> item.reached(goal));
                return;
            }
            failure = item -> refusal(operation, status, item, items.indexOf(item));
        } catch (LostReplyFailure e) {
            failure = item -> e.asOutcome();
        }
        List<KingdeeForm.Existing> now = form.find(SaveItem.rows(items));
        for (SaveItem item : items) {
            DocumentStatus before = item.status();
            item.match(now);
            if (item.status() == before) {
                item.fail(failure.apply(item));
            }
        }
    }

    /** For an operation that leaves the approval as it is. A record that the answer does not blame gets another try. */
    void operate(String operation, List<SaveItem> items, Function<String, ObjectNode> data) {
        if (items.isEmpty()) {
            return;
        }
        try {
            ResponseStatus status = client.operate(operation, form.id(), data.apply(ids(items)));
            for (SaveItem item : items) {
                String id = item.id().orElseThrow();
                if (!status.success() && status.entities().stream().noneMatch(done -> id.equals(done.id()))) {
                    item.fail(refusal(operation, status, item, items.indexOf(item)));
                }
            }
        } catch (LostReplyFailure e) {
            items.forEach(item -> item.fail(e.asOutcome()));
        }
    }

    private ObjectNode withOptions(String operation, ObjectNode data) {
        options.propertyStream()
                .filter(option -> option.getKey().matches(OPTIONS.getOrDefault(operation, "")))
                .forEach(option -> data.set(option.getKey(), option.getValue()));
        return data;
    }

    static ObjectNode byIds(String ids) {
        return Json.MAPPER.createObjectNode().put("Ids", ids);
    }

    private static String ids(List<SaveItem> items) {
        return items.stream().map(item -> item.id().orElseThrow()).collect(Collectors.joining(","));
    }

    private Outcome refusal(String operation, ResponseStatus status, SaveItem item, int index) {
        if (status.failedWhole() && status.code() == ResponseStatus.DATABASE) {
            throw new TransientFailure(client.failure(operation, status));
        }
        Message words = Message.text(operation, ": ", status.wordsAbout(index));
        if (STOCK_QUESTION.matcher(words.toString()).find()
                && !options.toString().contains("STK_InvCheckResult")) {
            words = Message.text(words, Message.of("kingdee.accept-negative-stock-give"));
        }
        // A record that the answer does not blame was held up by another, or by an exception: it gets another try.
        return !status.blames(index) || status.code() == ResponseStatus.EXCEPTION
                ? new Outcome.Busy(words, item.touched())
                : status.refusal(words, item.touched());
    }
}
