package io.bactrian.routes.plan;

import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.RecordComparisonResult.Difference;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the writes that a plan has met. */
final class ChangeTally {
    static final int EXAMPLES = 3;

    private final Map<String, ChangePlan.FieldChange> fields = new TreeMap<>();
    /** A table may spell a field in another letter case. */
    private final Map<String, BigDecimal> amounts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final List<String> someCreated = new ArrayList<>();
    private long created;
    private long updated;

    void create(TargetKey key, Row row, List<String> keyFields) {
        created++;
        if (someCreated.size() < EXAMPLES && !key.value().isEmpty()) {
            someCreated.add(key.value());
        }
        move(Map.of(), amountsOf(row, keyFields));
    }

    void update(TargetKey key, Row before, Row after, List<String> keyFields) {
        Map<String, @Nullable Object> old = before.flat();
        Map<String, @Nullable Object> now = after.flat();
        // Such a field is not cleared. A line that is gone is removed.
        Predicate<String> isUnsent = name -> name.indexOf('[') < 0 && !now.containsKey(name);
        note(
                key,
                Stream.concat(now.keySet().stream(), old.keySet().stream())
                        .distinct()
                        .filter(name -> !RecordKeys.text(old.get(name)).equals(RecordKeys.text(now.get(name))))
                        .map(name -> Difference.of(
                                name,
                                isUnsent.test(name)
                                        ? Message.of("plan.no-longer-sent")
                                        : RecordKeys.text(now.get(name)),
                                RecordKeys.text(old.get(name))))
                        .toList());
        Map<String, BigDecimal> held = amountsOf(before, keyFields);
        held.keySet().removeIf(name -> old.containsKey(name) && isUnsent.test(name));
        move(held, amountsOf(after, keyFields));
    }

    /** Where the ledger does not have what was sent, and the target was asked. */
    void update(TargetKey key, RecordComparisonResult comparison) {
        note(key, comparison.differences());
        Map<String, BigDecimal> before = new HashMap<>(comparison.target());
        before.keySet().retainAll(comparison.source().keySet());
        move(before, comparison.source());
    }

    /** Where nobody knows what was sent. */
    void update(TargetKey key) {
        note(key, List.of());
    }

    private void note(TargetKey key, List<Difference> differences) {
        updated++;
        Set<String> counted = new HashSet<>();
        for (Difference difference : differences) {
            String name = withoutLine(difference.field().toString());
            if (counted.add(name)) {
                ChangePlan.Example example =
                        new ChangePlan.Example(key.value(), difference.target(), difference.source());
                fields.merge(
                        name,
                        new ChangePlan.FieldChange(1, List.of(example)),
                        (all, one) -> new ChangePlan.FieldChange(
                                all.records() + 1,
                                Stream.concat(all.examples().stream(), Stream.of(example))
                                        .limit(EXAMPLES)
                                        .toList()));
            }
        }
    }

    void move(Map<String, BigDecimal> before, Map<String, BigDecimal> after) {
        before.forEach((field, amount) -> amounts.merge(field, amount.negate(), BigDecimal::add));
        after.forEach((field, amount) -> amounts.merge(field, amount, BigDecimal::add));
    }

    /** Text counts only under an amount's name, since a code may be all digits. */
    static Map<String, BigDecimal> amountsOf(Row row, List<String> keyFields) {
        Map<String, BigDecimal> totals = new HashMap<>();
        row.flat().forEach((name, value) -> {
            if ((value instanceof Number || RecordComparisonResult.isNamedAsAmount(name))
                    && keyFields.stream().noneMatch(name::equalsIgnoreCase)) {
                RecordComparisonResult.add(totals, withoutLine(name), value);
            }
        });
        return totals;
    }

    private static String withoutLine(String name) {
        return name.indexOf('[') < 0 ? name : name.replaceAll("\\[\\d+]", "");
    }

    long created() {
        return created;
    }

    long updated() {
        return updated;
    }

    List<String> someCreated() {
        return someCreated;
    }

    Map<String, ChangePlan.FieldChange> fields() {
        return fields;
    }

    /** Only those that move. */
    Map<String, BigDecimal> amounts() {
        amounts.values().removeIf(amount -> amount.signum() == 0);
        return amounts;
    }
}
