package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.message.Message;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL Server. Its driver gives most errors no telling SQLSTATE, so they are read by their number. */
final class SqlServerDialect extends GenericDialect {
    /** Overflow, conversion, truncation, constraints, a row or a key too long, and a trigger's rollback. */
    private static final Set<Integer> ROW_ERRORS = Set.of(
            220, 232, 235, 241, 242, 244, 245, 248, 293, 295, 296, 298, 511, 515, 547, 550, 1946, 2601, 2627, 2628,
            3609, 6522, 8114, 8115, 8152, 8169);
    /** No memory or space, locks, a snapshot's conflict, and Azure's moves and limits. */
    private static final Set<Integer> PASSING_ERRORS = Set.of(
            701, 1105, 1204, 1205, 1222, 3960, 8645, 9002, 10928, 10929, 40197, 40501, 40613, 49918, 49919, 49920);

    private static final Set<Integer> LOGIN_ERRORS = Set.of(18452, 18456, 18486, 18487, 18488);
    private static final int XML_ERROR_HUNDREDS = 94;
    private static final int FIRST_USER_ERROR = 50_000;
    private static final int NO_SUCH_OBJECT = 208;
    private static final int AZURE_FIREWALL = 40_615;
    private static final int LONGEST_VARCHAR = 8000;
    private static final int NANOS_IN_A_MILLI = 1_000_000;
    private static final Pattern CHARACTERS = Pattern.compile("(?i)n?(var)?char");

    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        int code = SqlErrorClassifier.code(error);
        if (ROW_ERRORS.contains(code) || code / 100 == XML_ERROR_HUNDREDS || code >= FIRST_USER_ERROR) {
            return SqlErrorClassifier.Blame.ROW;
        }
        if (LOGIN_ERRORS.contains(code)) {
            return SqlErrorClassifier.Blame.LOGIN;
        }
        return PASSING_ERRORS.contains(code) ? SqlErrorClassifier.Blame.PASSING : super.blame(error);
    }

    @Override
    Optional<Message> connectionCure(SQLException error) {
        if (SqlErrorClassifier.code(error) == AZURE_FIREWALL) {
            return Optional.of(Message.of("sql.allow-machine-ip-address"));
        }
        if (SqlErrorClassifier.isUntrustedCertificate(error)) {
            return Optional.of(Message.of("sql.server-certificate-not-trusted"));
        }
        return Optional.of(Message.of("sql.server-only-old-version"))
                .filter(any -> SqlErrorClassifier.says(error, "is not accepted by client preferences"));
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return SqlErrorClassifier.code(error) == NO_SUCH_OBJECT;
    }

    @Override
    Column corrected(SqlSession sql, Column column) {
        return column.jdbcType() == Types.TINYINT ? column.asUnsigned(Byte.SIZE) : column;
    }

    @Override
    Map<String, CatalogColumnType> declaredTypes(SqlSession sql, TableName name) throws SQLException {
        String catalog = name.parts().size() > 2 ? quote(name.parts().get(0)) + "." : "";
        String query = "select name, collation_name, cast(collationproperty(collation_name, 'CodePage') as int) from "
                + catalog + "sys.columns where collation_name is not null and object_id = object_id(N"
                + literal(quote(name)) + ")";
        return CatalogColumnType.byColumn(
                sql, query, row -> new CatalogColumnType("", row.getString(2), Optional.of(charset(row.getInt(3)))));
    }

    private static Charset charset(int codePage) {
        return switch (codePage) {
            case 0 -> US_ASCII;
            case 65_001 -> UTF_8;
            case 437, 850 -> Charset.forName("IBM" + codePage);
            // Java's windows-936 is GBK, which has characters that the code page lacks.
            case 936 -> Charset.forName("x-mswin-936");
            default -> Charset.forName("windows-" + codePage);
        };
    }

    /** The usual collations take a for A, and a primary key would refuse one of the two. */
    @Override
    String type(InferredColumnType need, int keyColumns) {
        String type = super.type(need, keyColumns);
        return keyColumns > 0 && !type.startsWith("decimal") ? type + " collate Latin1_General_100_BIN2" : type;
    }

    private static boolean hasCodePage(Column column) {
        return Stream.of("char", "varchar", "text").anyMatch(column.typeName()::equalsIgnoreCase);
    }

    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        if (cell instanceof LocalDateTime time) {
            boolean rounded = column.typeName().equalsIgnoreCase("smalldatetime")
                    ? time.getSecond() != 0
                    : column.typeName().equalsIgnoreCase("datetime")
                            && !Set.of(0, 3, 7).contains(time.getNano() / NANOS_IN_A_MILLI % 10);
            return Optional.of(Message.of("sql.sql-server-would-round")).filter(any -> rounded);
        }
        if (!(cell instanceof String text) || column.kind() != Column.Kind.TEXT) {
            return Optional.empty();
        }
        // Behind a synonym the code page cannot be seen.
        Charset charset = table.declared(column).charset().orElse(US_ASCII);
        if (hasCodePage(column) && !new String(text.getBytes(charset), charset).equals(text)) {
            return Optional.of(Message.of("sql.code-page-lacks-one"));
        }
        // The server refuses any other text that is too long.
        boolean losesSpaces = text.endsWith(" ")
                && column.size() > 0
                && (hasCodePage(column) ? text.getBytes(charset).length : text.length()) > column.size();
        return Optional.of(ValueConverter.LOSES_SPACES).filter(any -> losesSpaces);
    }

    /** In the column's own type. The driver sends nvarchar, which would scan a varchar's index, and datetime2. */
    @Override
    String keyParameter(Table table, Column column) {
        String collation = table.declared(column).collation();
        if (hasCodePage(column) && !collation.isEmpty() && column.size() <= LONGEST_VARCHAR) {
            return "cast(? collate " + collation + " as varchar(" + LONGEST_VARCHAR + "))";
        }
        return column.typeName().equalsIgnoreCase("datetime") ? "cast(? as datetime)" : "?";
    }

    /** The first half uses the index. It ignores trailing spaces, and as a rule letter case and width. */
    @Override
    String equalsParameter(Table table, Column column) {
        String plain = super.equalsParameter(table, column);
        return CHARACTERS.matcher(column.typeName()).matches()
                ? plain + " and " + bytes(column, quote(column.name())) + " = " + bytes(column, "?")
                : plain;
    }

    private static String bytes(Column column, String text) {
        return "cast(cast(" + (column.isPadded() ? "rtrim(" + text + ")" : text)
                + " as nvarchar(max)) as varbinary(max))";
    }
}
