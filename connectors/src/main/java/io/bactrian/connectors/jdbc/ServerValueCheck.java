package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A question to the server, before a write, of what it would make of a cell that it might change without a word.
 *
 * @param expression gives a text; each question mark in it is {@code sent}
 * @param isKept judges that text
 */
record ServerValueCheck(String expression, String sent, Predicate<String> isKept) {
    private static final int CHECKS_IN_A_QUERY = 200;
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d+(\\.\\d+)?([eE][+-]?\\d{1,6})?(?!\\w)");
    private static final Pattern SHORT_WHOLE_NUMBER = Pattern.compile("\\d{1,15}");

    /** @param condition true if the cell is kept */
    static ServerValueCheck that(String condition, String sent) {
        return new ServerValueCheck("case when " + condition + " then 'kept' end", sent, "kept"::equals);
    }

    /** For a value that the server spells in its own way, and whose numbers it might round. */
    static ServerValueCheck ofNumbers(String expression, String sent) {
        return new ServerValueCheck(expression, sent, held -> {
            Set<BigDecimal> kept = numbers(held).map(BigDecimal::new).collect(Collectors.toCollection(TreeSet::new));
            return numbers(sent)
                    .filter(SHORT_WHOLE_NUMBER.asMatchPredicate().negate())
                    .map(BigDecimal::new)
                    .allMatch(kept::contains);
        });
    }

    private static Stream<String> numbers(String text) {
        return NUMBER.matcher(text).results().map(MatchResult::group);
    }

    /** For each check in order, why its cell cannot be written, if it cannot. The session must be in no transaction. */
    static List<Optional<Message>> objections(Dialect dialect, SqlSession sql, List<ServerValueCheck> checks)
            throws SQLException {
        List<Optional<Message>> objections = new ArrayList<>();
        for (List<ServerValueCheck> some : Batches.of(checks, CHECKS_IN_A_QUERY)) {
            ask(dialect, sql, some, objections);
        }
        return objections;
    }

    /** A cell that the server cannot read at all is found by halving. */
    private static void ask(
            Dialect dialect, SqlSession sql, List<ServerValueCheck> checks, List<Optional<Message>> objections)
            throws SQLException {
        try {
            objections.addAll(query(dialect, sql, checks, /* withNulls= */ false));
        } catch (SQLException e) {
            if (dialect.blame(e) == SqlErrorClassifier.Blame.PASSING) {
                throw e;
            }
            if (checks.size() > 1) {
                ask(dialect, sql, checks.subList(0, checks.size() / 2), objections);
                ask(dialect, sql, checks.subList(checks.size() / 2, checks.size()), objections);
                return;
            }
            if (dialect.blame(e) != SqlErrorClassifier.Blame.ROW) {
                // If it fails with a null as well, the cell is not at fault.
                query(dialect, sql, checks, /* withNulls= */ true);
            }
            objections.add(Optional.of(SqlErrorClassifier.words(e)));
        }
    }

    private static List<Optional<Message>> query(
            Dialect dialect, SqlSession sql, List<ServerValueCheck> checks, boolean withNulls) throws SQLException {
        SqlSession.Binder binder = statement -> {
            int index = 0;
            for (ServerValueCheck check : checks) {
                for (int marks = StringUtils.countMatches(check.expression, '?'); marks > 0; marks--) {
                    dialect.bind(sql, statement, ++index, withNulls ? null : check.sent, Types.VARCHAR);
                }
            }
        };
        String select = dialect.selectValues(Dialect.commaList(checks, ServerValueCheck::expression));
        return sql.query(select, binder, rows -> {
            rows.next();
            List<Optional<Message>> objections = new ArrayList<>();
            for (ServerValueCheck check : checks) {
                String held = Objects.requireNonNullElse(rows.getString(objections.size() + 1), "");
                objections.add(Optional.of(Message.of("sql.database-would-round-cut"))
                        .filter(any -> !check.isKept.test(held)));
            }
            return objections;
        });
    }
}
