package io.bactrian.sandbox.yonsuite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stored bills, with their ids, numbers and states. */
final class BillStore {
    static final int OPEN = 0;
    static final int SUBMITTED = 1;
    static final int AUDITED = 2;

    private final Function<String, List<ObjectNode>> documents;
    private final Predicate<JsonNode> refused;
    private final InstantSource clock;
    private long lastId = 2_100_000_000_000_000_000L;
    private int saves;
    private boolean automaticNumbers = true;

    BillStore(Function<String, List<ObjectNode>> documents, Predicate<JsonNode> refused, InstantSource clock) {
        this.documents = documents;
        this.refused = refused;
        this.clock = clock;
    }

    void numberManually() {
        automaticNumbers = false;
    }

    int saves() {
        return saves;
    }

    List<ObjectNode> all(BillKind kind) {
        return documents.apply(kind.folder);
    }

    Optional<ObjectNode> find(BillKind kind, String id) {
        return all(kind).stream()
                .filter(bill -> bill.path("id").asText().equals(id))
                .findFirst();
    }

    ObjectNode get(BillKind kind, String id) {
        return find(kind, id).orElseThrow(() -> Refusal.business("单据" + id + "不存在"));
    }

    static ObjectNode line(BillKind kind, JsonNode bill, String id) {
        return (ObjectNode) bill.path(kind.lines)
                .valueStream()
                .filter(line -> line.path("id").asText().equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.business("单据行" + id + "不存在"));
    }

    static int state(JsonNode bill) {
        return bill.path("verifystate").asInt();
    }

    void checkValues(JsonNode record) {
        if (refused.test(record)) {
            throw Refusal.business("档案不存在或已停用");
        }
    }

    /** The bill as it would be after this save. Nothing is stored yet. A null that is sent clears its field. */
    ObjectNode draft(BillKind kind, ObjectNode sent) {
        ChinaTime.checkIfSent(sent, "vouchdate");
        if (!sent.path(kind.lines).isArray()) {
            throw Refusal.wrongType(kind.lines);
        }
        ObjectNode bill = isUpdate(sent) ? get(kind, sent.path("id").asText()).deepCopy() : Json.object();
        if (state(bill) != OPEN) {
            throw Refusal.business("单据已提交或已审核，不能修改");
        }
        bill.setAll(sent.deepCopy().remove(List.of("id", "code", "_status", "resubmitCheckKey", kind.lines)));
        if (!automaticNumbers && !bill.has("id")) {
            bill.put("code", freeNumber(kind, sent.path("code").asText("")));
        }
        for (JsonNode line : sent.path(kind.lines)) {
            ObjectNode target = isUpdate(line)
                    ? line(kind, bill, line.path("id").asText())
                    : bill.withArrayProperty(kind.lines).addObject();
            target.setAll(line.<ObjectNode>deepCopy().remove(List.of("id", "_status")));
            if (Refusal.requireNumber(target, "qty").signum() == 0) {
                throw Refusal.business("数量不能为0");
            }
        }
        return bill;
    }

    ObjectNode save(BillKind kind, ObjectNode bill) {
        checkValues(bill);
        saves++;
        return store(kind, bill, OPEN);
    }

    /** Gives a copy of what is stored. */
    ObjectNode store(BillKind kind, ObjectNode bill, int state) {
        Stream.concat(Stream.of(bill), bill.path(kind.lines).valueStream())
                .filter(record -> !record.has("id"))
                .forEach(record -> ((ObjectNode) record).put("id", ++lastId));
        if (!bill.has("code")) {
            bill.put("code", String.format(Locale.ROOT, "%s%06d", kind.numberPrefix, saves));
        }
        if (!bill.has("vouchdate")) {
            bill.put("vouchdate", ChinaTime.written(clock.instant()));
        }
        move(kind, bill, state);
        find(kind, bill.path("id").asText())
                .ifPresentOrElse(old -> old.setAll(bill), () -> all(kind).add(bill));
        return bill.deepCopy();
    }

    void move(BillKind kind, ObjectNode bill, int state) {
        bill.put("verifystate", state).put("pubts", ChinaTime.written(clock.instant()));
        if (kind == BillKind.RETURN) {
            bill.put("saleReturnStatus", state == AUDITED ? "ENDSALERETURN" : "SUBMITSALERETURN");
        } else {
            // Assumed: transfers out and in number their statuses as orders do.
            bill.put("status", List.of(0, 3, 1).get(state));
        }
    }

    private String freeNumber(BillKind kind, String code) {
        if (code.isBlank()) {
            throw Refusal.business("单据编号不能为空");
        }
        if (all(kind).stream().anyMatch(bill -> bill.path("code").asText().equals(code))) {
            throw Refusal.business("单据编号" + code + "重复");
        }
        return code;
    }

    private static boolean isUpdate(JsonNode record) {
        Refusal.requireFields(record, List.of("_status"));
        String status = record.path("_status").asText();
        if (!status.equals("Insert") && !status.equals("Update")) {
            throw new Refusal(310015, "参数_status格式错误");
        }
        return status.equals("Update");
    }
}
