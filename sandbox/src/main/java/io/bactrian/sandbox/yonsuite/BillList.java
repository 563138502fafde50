package io.bactrian.sandbox.yonsuite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The list calls. Assumed: oldest first, a page is silently cut to the cap, and the top-level code matches any part. */
final class BillList {
    private int pageCap = 500;

    void pageCap(int rows) {
        pageCap = rows;
    }

    ObjectNode page(BillKind kind, Stream<ObjectNode> bills, JsonNode query) {
        int index = positive(query, "pageIndex");
        int size = Math.min(positive(query, "pageSize"), pageCap);
        List<ObjectNode> found = bills.flatMap(
                        bill -> rows(kind, bill, query.path("isSum").asBoolean()))
                .filter(filter(kind, query))
                .toList();
        ObjectNode page = Json.object().put("pageIndex", index).put("pageSize", size);
        page.put("pageCount", (found.size() + size - 1) / size).put("recordCount", found.size());
        found.stream().skip((index - 1L) * size).limit(size).forEach(page.putArray("recordList")::add);
        return page;
    }

    private static int positive(JsonNode query, String field) {
        int value = Refusal.requireNumber(query, field).intValue();
        if (value < 1) {
            throw new Refusal(310015, "参数" + field + "必须大于0");
        }
        return value;
    }

    private static Stream<ObjectNode> rows(BillKind kind, ObjectNode bill, boolean headsOnly) {
        ObjectNode head = bill.deepCopy();
        JsonNode lines = head.remove(kind.lines);
        if (headsOnly || lines == null) {
            return Stream.of(head);
        }
        return lines.valueStream().map(line -> {
            ObjectNode row = (ObjectNode) line;
            row.set(kind.lines + "_id", row.remove("id"));
            return row.<ObjectNode>setAll(head);
        });
    }

    private static Predicate<JsonNode> filter(BillKind kind, JsonNode query) {
        Predicate<JsonNode> filter =
                row -> row.path("code").asText().contains(query.path("code").asText(""));
        List<String> exact = switch (kind) {
            case RETURN -> List.of();
            case ORDER -> List.of("status", "outorg", "inorg", "outwarehouse", "inwarehouse");
            case OUT, IN -> List.of("srcBillNO");
        };
        for (String field : exact) {
            String value = query.path(field).asText("");
            filter = filter.and(
                    row -> value.isEmpty() || row.path(field).asText().equals(value));
        }
        if (kind != BillKind.IN) {
            ChinaTime.checkIfSent(query, "open_vouchdate_begin");
            ChinaTime.checkIfSent(query, "open_vouchdate_end");
            String begin = query.path("open_vouchdate_begin").asText("");
            String end = query.path("open_vouchdate_end").asText("9999-12-31");
            filter = filter.and(row -> isBetween(row.path("vouchdate").asText(), begin, end));
        }
        for (JsonNode condition : query.path("simpleVOs")) {
            Refusal.requireFields(condition, List.of("field", "op", "value1"));
            // Assumed: a dot leads into an object, and an unknown field matches nothing.
            String pointer = "/" + condition.path("field").asText().replace('.', '/');
            Predicate<String> test = operator(kind, condition);
            filter = filter.and(row ->
                    row.at(pointer).isValueNode() && test.test(row.at(pointer).asText()));
        }
        return filter;
    }

    private static Predicate<String> operator(BillKind kind, JsonNode condition) {
        String operator = condition.path("op").asText();
        JsonNode first = condition.path("value1");
        Refusal unknown = Refusal.business("不支持的比较符" + operator);
        if (operator.equals(kind == BillKind.RETURN ? "in" : "neq")) {
            throw unknown;
        }
        return switch (operator) {
            case "eq" -> value -> value.equals(first.asText());
            case "neq" -> value -> !value.equals(first.asText());
            case "lt" -> value -> compare(value, first.asText()) < 0;
            case "gt" -> value -> compare(value, first.asText()) > 0;
            case "like" -> value -> value.contains(first.asText());
            case "between" ->
                value -> isBetween(
                        value, first.asText(), condition.path("value2").asText());
            case "in" -> value -> first.valueStream().map(JsonNode::asText).anyMatch(value::equals);
            default -> throw unknown;
        };
    }

    private static boolean isBetween(String value, String low, String high) {
        return compare(value, low) >= 0 && compare(value, high) <= 0;
    }

    private static int compare(String left, String right) {
        boolean numbers = Stream.of(left, right).allMatch(text -> text.matches("-?\\d+(\\.\\d+)?"));
        return numbers ? new BigDecimal(left).compareTo(new BigDecimal(right)) : left.compareTo(right);
    }
}
