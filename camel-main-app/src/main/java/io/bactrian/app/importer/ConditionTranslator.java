package io.bactrian.app.importer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns {@code condition} into filters: any of the groups, and all the tests of a group.
 *
 * @param lists the fields that are known to hold lines
 */
record ConditionTranslator(QeasyFieldScope scope, Set<String> lists) {
    private static final Map<String, String> ORDERS = Map.of("gt", ">", "egt", ">=", "lt", "<", "elt", "<=");
    private static final String TIMESTAMP = "timestamp:";

    List<Object> steps(JsonNode condition) {
        if (!condition.isArray()) {
            throw new UntranslatableException("qeasy.not-list");
        }
        boolean grouped = condition.valueStream().allMatch(JsonNode::isArray);
        List<List<JsonNode>> groups = (grouped ? condition.valueStream() : Stream.of(condition))
                .map(group -> group.valueStream().toList())
                .filter(group -> !group.isEmpty())
                .toList();
        Stream<JsonNode> everyTest = groups.stream().flatMap(List::stream);
        if (groups.size() > 1) {
            if (everyTest.anyMatch(test -> !list(test).isEmpty())) {
                throw new UntranslatableException("qeasy.test-lines-cannot-one");
            }
            return List.of(
                    filter(groups.stream().map(group -> all(group, scope)).collect(Collectors.joining(" || "))));
        }
        List<Object> steps = new ArrayList<>();
        everyTest
                .collect(Collectors.groupingBy(this::list, TreeMap::new, Collectors.toList()))
                .forEach((list, tests) -> steps.add(list.isEmpty() ? filter(all(tests, scope)) : ofLines(list, tests)));
        return steps;
    }

    private Object ofLines(String list, List<JsonNode> tests) {
        if (tests.stream().anyMatch(test -> test.path("strictMode").asBoolean())) {
            throw new UntranslatableException("qeasy.strictmode-no-counterpart");
        }
        scope.notes().warn("qeasy.condition-removes-lines-record", list);
        return QeasyFieldScope.each(scope.list(list).code(), List.of(filter(all(tests, scope.inside(list)))));
    }

    /** Empty for a test of the record itself. */
    private String list(JsonNode test) {
        List<String> path = QeasyPathResolver.path(test.path("field").asText(""));
        if (path.size() > 1 && !lists.contains(path.get(0))) {
            scope.notes().warn("qeasy.condition-takes-object-if", path.get(0));
        }
        return path.size() > 1 && lists.contains(path.get(0)) ? path.get(0) : "";
    }

    private static Object filter(String condition) {
        return Map.of("filter", "${" + condition + "}");
    }

    private static String all(List<JsonNode> tests, QeasyFieldScope scope) {
        return tests.stream().map(test -> test(test, scope)).collect(Collectors.joining(" && "));
    }

    private static String test(JsonNode test, QeasyFieldScope scope) {
        QeasyField written = new QeasyField(test);
        if (written.name().isEmpty() || test.path("value").isContainerNode()) {
            throw new UntranslatableException("qeasy.not-test", test);
        }
        scope.notes().refuseOtherKeys(Message.text("condition"), test, Set.of("field", "logic", "value", "strictMode"));
        String field = scope.read(written.name()).code();
        String logic = test.path("logic").asText("");
        ValueTranslator values = new ValueTranslator(scope);
        String value = written.value();
        return switch (logic) {
            case "eq", "neq" -> compare(field, logic.equals("eq") ? "==" : "!=", value, values);
            case "eqv2" -> "text(" + field + ") == " + values.template(value).operand();
            case "like", "notlike" ->
                (logic.equals("like") ? "" : "!") + "contains(text(" + field + ") ?? '', "
                        + values.template(value).code() + ")";
            case "isnull", "notnull" -> (logic.equals("isnull") ? "" : "!") + "empty(" + field + " ?? null)";
            case "between" -> between(field, value.split(",", -1), values);
            case "gt", "egt", "lt", "elt" -> compare(field, requireNonNull(ORDERS.get(logic)), value, values);
            default -> throw new UntranslatableException("qeasy.logic-not-known", logic);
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
