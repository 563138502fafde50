package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns {@code condition} into filters: any of the groups, and all the tests of a group. */
final class ConditionTranslator {
    private static final Map<String, String> ORDERS = Map.of("gt", ">", "egt", ">=", "lt", "<", "elt", "<=");
    private static final String TIMESTAMP = "timestamp:";

    private final QeasyFieldResolver reach;
    private final Set<String> lists;

    /** @param lists the fields that are known to hold lines */
    ConditionTranslator(QeasyFieldResolver reach, Set<String> lists) {
        this.reach = reach;
        this.lists = lists;
    }

    List<Object> steps(JsonNode condition) {
        if (!condition.isArray()) {
            throw new UntranslatableException("qeasy.not-list");
        }
        List<List<JsonNode>> groups = (condition.valueStream().allMatch(JsonNode::isArray)
                        ? condition.valueStream()
                        : Stream.of(condition))
                .map(group -> group.valueStream().toList())
                .filter(group -> !group.isEmpty())
                .toList();
        if (groups.size() > 1) {
            if (groups.stream()
                    .flatMap(List::stream)
                    .anyMatch(test -> !list(test).isEmpty())) {
                throw new UntranslatableException("qeasy.test-lines-cannot-one");
            }
            return List.of(
                    filter(groups.stream().map(group -> all(group, reach)).collect(Collectors.joining(" || "))));
        }
        List<Object> steps = new ArrayList<>();
        groups.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(this::list, TreeMap::new, Collectors.toList()))
                .forEach((list, tests) -> steps.add(list.isEmpty() ? filter(all(tests, reach)) : ofLines(list, tests)));
        return steps;
    }

    private Object ofLines(String list, List<JsonNode> tests) {
        if (tests.stream().anyMatch(test -> test.path("strictMode").asBoolean())) {
            throw new UntranslatableException("qeasy.strictmode-no-counterpart");
        }
        reach.notes().warn("qeasy.condition-removes-lines-record", list);
        return QeasyFieldResolver.each(reach.list(list).code(), List.of(filter(all(tests, reach.inside(list)))));
    }

    /** Empty for a test of the record itself. */
    private String list(JsonNode test) {
        List<String> path = QeasyPathResolver.path(test.path("field").asText(""));
        if (path.size() > 1 && !lists.contains(path.get(0))) {
            reach.notes().warn("qeasy.condition-takes-object-if", path.get(0));
        }
        return path.size() > 1 && lists.contains(path.get(0)) ? path.get(0) : "";
    }

    private static Object filter(String condition) {
        return Map.of("filter", "${" + condition + "}");
    }

    private static String all(List<JsonNode> tests, QeasyFieldResolver reach) {
        return tests.stream().map(test -> test(test, reach)).collect(Collectors.joining(" && "));
    }

    private static String test(JsonNode test, QeasyFieldResolver reach) {
        QeasyField written = new QeasyField(test);
        if (written.name().isEmpty() || test.path("value").isContainerNode()) {
            throw new UntranslatableException("qeasy.not-test", test);
        }
        reach.notes().refuseOtherKeys(Message.text("condition"), test, Set.of("field", "logic", "value", "strictMode"));
        String field = reach.read(written.name()).code();
        String logic = test.path("logic").asText("");
        ValueTranslator values = new ValueTranslator(reach);
        String value = written.value();
        return switch (logic) {
            case "eq", "neq" -> compare(field, logic.equals("eq") ? "==" : "!=", value, values);
            case "eqv2" -> "text(" + field + ") == " + values.template(value).operand();
            case "like", "notlike" ->
                (logic.equals("like") ? "" : "!") + "contains(text(" + field + ") ?? '', "
                        + values.template(value).code() + ")";
            case "isnull", "notnull" -> (logic.equals("isnull") ? "" : "!") + "empty(" + field + " ?? null)";
            case "between" -> between(field, value.split(",", -1), values);
            default ->
                compare(
                        field,
                        Optional.ofNullable(ORDERS.get(logic))
                                .orElseThrow(() -> new UntranslatableException("qeasy.logic-not-known", logic)),
                        value,
                        values);
        };
    }

    private static String between(String field, String[] bounds, ValueTranslator values) {
        if (bounds.length != 2) {
            throw new UntranslatableException("qeasy.between-needs-two-bounds");
        }
        return compare(field, ">=", bounds[0].strip(), values) + " && "
                + compare(field, "<=", bounds[1].strip(), values);
    }

    private static String compare(String field, String operator, String value, ValueTranslator values) {
        boolean time = value.startsWith(TIMESTAMP);
        String text = time ? value.substring(TIMESTAMP.length()) : value;
        // Amounts come as text, and would otherwise be ordered as text. Codes such as 0405 must stay text.
        TranslatedValue bound = TranslatedValue.Constant.number(text)
                .filter(number -> time || ORDERS.containsValue(operator))
                .orElseGet(() -> values.template(text));
        return (time ? "epochSeconds(" + field + ")" : field) + " " + operator + " " + bound.operand();
    }
}
