package io.bactrian.connectors.kingdee;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds out which names a query of one form takes, by asking for them. Each is asked about once. */
final class QueryFieldProbe {
    private final KingdeeClient client;
    private final String form;
    private final Map<String, Boolean> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    QueryFieldProbe(KingdeeClient client, String form) {
        this.client = client;
        this.form = form;
    }

    /** The first of these names that a query takes, if each is taken for the form's primary key. */
    Optional<String> primaryKeyAmong(List<String> names) {
        return names.stream().filter(name -> ask(name, List.of(name))).findFirst();
    }

    /** One query if all are known, which is usual, and else one more for each. */
    synchronized List<String> missing(String primaryKey, Collection<String> columns) {
        List<String> unasked = columns.stream()
                .filter(column -> !known.containsKey(column))
                .distinct()
                .toList();
        boolean all = unasked.isEmpty() || ask(primaryKey, unasked);
        unasked.forEach(column -> known.put(column, all || (unasked.size() > 1 && ask(primaryKey, List.of(column)))));
        return columns.stream()
                .filter(column -> !known.getOrDefault(column, false))
                .toList();
    }

    boolean has(String primaryKey, String column) {
        return missing(primaryKey, List.of(column)).isEmpty();
    }

    private boolean ask(String primaryKey, List<String> columns) {
        return columns.stream().allMatch(KingdeeForm.FIELD.asMatchPredicate())
                && new BillQuery(client, form, columns)
                        .complaint(BillQuery.none(primaryKey), primaryKey)
                        .isEmpty();
    }
}
