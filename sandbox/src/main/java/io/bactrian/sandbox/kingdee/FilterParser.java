package io.bactrian.sandbox.kingdee;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Turns a FilterString into a test of rows.
 *
 * <pre>
 * any       = all { "or" all }
 * all       = condition { "and" condition }
 * condition = "(" any ")" | operand comparison operand | operand "in" "(" literal { "," literal } ")"
 * </pre>
 */
final class FilterParser {
    private static final Set<String> RESERVED = Set.of("and", "or", "in", "not", "null");

    private final ColumnResolver columns;
    private final FilterTokenizer tokens;
    private boolean ofLines;

    /** A row with no lines passes every condition on lines, so a bill can be ruled out by its head alone. */
    record Filter(Predicate<Row> test, boolean ofLines) {}

    private FilterParser(ColumnResolver columns, FilterTokenizer tokens) {
        this.columns = columns;
        this.tokens = tokens;
    }

    static Filter parse(ColumnResolver columns, String text) {
        FilterTokenizer tokens = new FilterTokenizer(text);
        if (tokens.isEmpty()) {
            return new Filter(row -> true, false);
        }
        FilterParser parser = new FilterParser(columns, tokens);
        Predicate<Row> test = parser.any();
        tokens.expectEnd();
        return new Filter(test, parser.ofLines);
    }

    private Predicate<Row> any() {
        List<Predicate<Row>> choices = new ArrayList<>();
        do {
            choices.add(all());
        } while (tokens.take("or"));
        return row -> choices.stream().anyMatch(choice -> choice.test(row));
    }

    private Predicate<Row> all() {
        Predicate<Row> all = condition();
        while (tokens.take("and")) {
            all = all.and(condition());
        }
        return all;
    }

    private Predicate<Row> condition() {
        if (tokens.take("(")) {
            Predicate<Row> inner = any();
            tokens.expect(")");
            return inner;
        }
        Column left = operand();
        if (tokens.take("in")) {
            return among(left);
        }
        IntPredicate comparison = comparison(tokens.next());
        Column right = operand();
        return atLevel(left.ofLines() || right.ofLines(), comparing(left, comparison, right));
    }

    private Predicate<Row> among(Column left) {
        tokens.expect("(");
        Map<Collation, Set<String>> sets = new EnumMap<>(Collation.class);
        do {
            Column literal = literal(tokens.next());
            sets.computeIfAbsent(left.collation().meeting(literal.collation()), kind -> new TreeSet<>(kind::compare))
                    .add(literal.read(Row.EMPTY).asText());
        } while (tokens.take(","));
        tokens.expect(")");
        Predicate<String> listed = value -> sets.values().stream().anyMatch(set -> set.contains(value));
        return atLevel(
                left.ofLines(), row -> left.comparable(row).filter(listed).isPresent());
    }

    private Predicate<Row> atLevel(boolean lines, Predicate<Row> test) {
        ofLines |= lines;
        return lines ? row -> row.lines().isEmpty() || test.test(row) : test;
    }

    private Column operand() {
        String token = tokens.next();
        return FilterTokenizer.NAME.matcher(token).matches() && !RESERVED.contains(token.toLowerCase(Locale.ROOT))
                ? columns.named(token)
                : literal(token);
    }

    private static Column literal(String token) {
        if (FilterTokenizer.TEXT.matcher(token).matches()) {
            String quoted = token.substring(token.indexOf('\'') + 1, token.length() - 1);
            return Column.constant(Collation.TEXT, quoted.replace("''", "'"));
        }
        if (FilterTokenizer.NUMBER.matcher(token).matches()) {
            return Column.constant(Collation.NUMBER, token);
        }
        throw FilterTokenizer.syntaxError(token);
    }

    private static IntPredicate comparison(String symbol) {
        return switch (symbol) {
            case "=" -> order -> order == 0;
            case "<>", "!=" -> order -> order != 0;
            case "<" -> order -> order < 0;
            case "<=" -> order -> order <= 0;
            case ">" -> order -> order > 0;
            case ">=" -> order -> order >= 0;
            default -> throw FilterTokenizer.syntaxError(symbol);
        };
    }

    private static Predicate<Row> comparing(Column left, IntPredicate comparison, Column right) {
        Collation collation = left.collation().meeting(right.collation());
        return row -> {
            Optional<String> first = left.comparable(row);
            Optional<String> second = right.comparable(row);
            return first.isPresent()
                    && second.isPresent()
                    && comparison.test(collation.compare(first.get(), second.get()));
        };
    }
}
