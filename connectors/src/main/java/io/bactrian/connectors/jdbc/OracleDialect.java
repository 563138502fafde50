package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Range;
import org.jspecify.annotations.Nullable;

/** Oracle. Many of its errors share the SQLSTATE 72000, so they are read by their ORA number. */
final class OracleDialect extends GenericDialect {
    /** Constraints, nulls, values too long or too large, bad numbers, and bad JSON or XML. */
    private static final Set<Integer> ROW_ERRORS =
            Set.of(1, 1400, 1401, 1402, 1407, 1426, 1438, 1461, 1722, 2290, 2291, 2292, 12899, 14400, 31011, 40441);
    /** Locks, time-outs, a server that is starting, stopping or full, and a lost link. */
    private static final Set<Integer> PASSING_ERRORS = Set.of(
            18, 20, 51, 54, 60, 1013, 1033, 1034, 1089, 1555, 3113, 3114, 4068, 8177, 12516, 12519, 12520, 30006);

    private static final Set<Integer> LOGIN_ERRORS = Set.of(1005, 1017, 28000, 28001);
    private static final Range<Integer> TIME_ERRORS = Range.of(1830, 1878);
    private static final Range<Integer> USER_ERRORS = Range.of(20_000, 20_999);
    private static final int HOST_FILTERED = 12_506;

    private static final int FLOATING_SCALE = -127;
    private static final int NUMBER_DIGITS = 38;
    private static final int SMALLEST_EXPONENT = -129;
    private static final BigDecimal DIGITS_IN_A_BIT = new BigDecimal("0.30103");
    private static final int FIRST_VERSION_THAT_COUNTS_BATCHES = 12;
    private static final Set<Integer> NATIONAL = Set.of(Types.NCHAR, Types.NVARCHAR, Types.NCLOB);

    private volatile boolean unicode;

    @Override
    void begin(SqlSession sql) throws SQLException {
        super.begin(sql);
        String query =
                "select parameter from nls_database_parameters where parameter = 'NLS_CHARACTERSET' and \"VALUE\" like '%UTF8'";
        unicode = sql.texts(query, 1).size() == 1;
    }

    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        int code = SqlErrorClassifier.code(error);
        if (ROW_ERRORS.contains(code) || TIME_ERRORS.contains(code) || USER_ERRORS.contains(code)) {
            return SqlErrorClassifier.Blame.ROW;
        }
        if (LOGIN_ERRORS.contains(code)) {
            return SqlErrorClassifier.Blame.LOGIN;
        }
        return PASSING_ERRORS.contains(code) ? SqlErrorClassifier.Blame.PASSING : super.blame(error);
    }

    @Override
    Optional<Message> connectionCure(SQLException error) {
        return SqlErrorClassifier.code(error) == HOST_FILTERED
                ? Optional.of(Message.of("sql.allow-machine-ip-address"))
                : super.connectionCure(error);
    }

    @Override
    Column corrected(SqlSession sql, Column column) {
        return switch (column.typeName().toUpperCase(Locale.ROOT)) {
            case "BINARY_FLOAT" -> Column.of(column.name(), column.typeName(), Types.REAL, 0, 0, column.nullable());
            case "BINARY_DOUBLE" -> Column.of(column.name(), column.typeName(), Types.DOUBLE, 0, 0, column.nullable());
            default -> column;
        };
    }

    /** A FLOAT, and a NUMBER with no precision, keep so many digits wherever the point is. A FLOAT's size is in bits. */
    @Override
    Object convert(Column column, Object value, ZoneId zone) {
        if (column.kind() == Column.Kind.DECIMAL && (column.scale() == FLOATING_SCALE || column.size() == 0)) {
            BigDecimal number = ValueConverter.number(value);
            BigDecimal inBits = DIGITS_IN_A_BIT.multiply(BigDecimal.valueOf(column.size()));
            int digits = column.size() == 0
                    ? NUMBER_DIGITS
                    : inBits.setScale(0, RoundingMode.CEILING).intValue();
            if (number.stripTrailingZeros().precision() > digits
                    || number.precision() - number.scale() < SMALLEST_EXPONENT) {
                throw ValueConverter.tooManyDigits();
            }
            return number;
        }
        if (column.typeName().toUpperCase(Locale.ROOT).startsWith("INTERVAL")) {
            ValueConverter.requireFraction(Values.text(value), column.scale());
        }
        return super.convert(column, value, zone);
    }

    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        return Optional.of(Message.of("sql.oracle-would-store-empty")).filter(any -> "".equals(cell));
    }

    /** A character that the database's character set lacks is replaced on its way in. */
    @Override
    Optional<ServerValueCheck> serverCheck(Table table, Column column, Object cell) {
        if (unicode || !(cell instanceof String text) || NATIONAL.contains(column.jdbcType())) {
            return Optional.empty();
        }
        String beyondAscii = text.codePoints()
                .filter(point -> point > 127)
                .distinct()
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return Optional.of(new ServerValueCheck("to_char(?)", beyondAscii, beyondAscii::equals))
                .filter(any -> !beyondAscii.isEmpty());
    }

    @Override
    String selectValues(String expressions) {
        return super.selectValues(expressions) + " from dual";
    }

    /** Otherwise text for an NVARCHAR2 would pass through the database's character set. */
    @Override
    void bind(SqlSession sql, PreparedStatement statement, int index, @Nullable Object cell, int jdbcType)
            throws SQLException {
        if (cell instanceof String text && NATIONAL.contains(jdbcType)) {
            statement.setNString(index, text);
        } else {
            super.bind(sql, statement, index, cell, jdbcType);
        }
    }

    /** A CHAR is padded, and equals only another CHAR. */
    @Override
    String keyParameter(Table table, Column column) {
        return switch (column.jdbcType()) {
            case Types.CHAR -> "cast(? as char(" + column.size() + " char))";
            case Types.NCHAR -> "cast(? as nchar(" + column.size() + "))";
            default -> "?";
        };
    }

    @Override
    boolean countsBatchedUpdates(SqlSession sql) throws SQLException {
        return sql.connection().getMetaData().getDatabaseMajorVersion() >= FIRST_VERSION_THAT_COUNTS_BATCHES;
    }
}
