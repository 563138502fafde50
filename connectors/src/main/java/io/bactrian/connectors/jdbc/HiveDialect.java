package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

final class HiveDialect extends LakeDialect {
    private static final int TABLE_NOT_FOUND = 10_001;
    private static final Pattern DELIMITER =
            Pattern.compile("'(?:field.delim|separatorChar)'='(\\\\t|.)'", Pattern.DOTALL);

    /** Otherwise a result's columns are called table.column. */
    @Override
    void begin(SqlSession sql) throws SQLException {
        sql.execute("set hive.resultset.use.unique.column.names=false");
    }

    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        return String.valueOf(error.getMessage()).matches("(?s).*(Error validating the login|GSS initiate failed).*")
                ? SqlErrorClassifier.Blame.LOGIN
                : super.blame(error);
    }

    @Override
    boolean canName(String column) {
        return super.canName(column) && !column.matches(".*[.:,;$`].*");
    }

    @Override
    String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return error.getErrorCode() == TABLE_NOT_FOUND;
    }

    @Override
    String textType() {
        return "string";
    }

    /** All but the plainest characters are escaped: Hive fills in ${…} anywhere, and old versions garble Chinese. */
    @Override
    String textLiteral(String text) {
        StringBuilder literal = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            boolean plain = unit < 128 && (Character.isLetterOrDigit(unit) || " .:_".indexOf(unit) >= 0);
            literal.append(
                    plain ? Character.toString(unit) : "\\u" + HexFormat.of().toHexDigits(unit));
        }
        return literal.append('\'').toString();
    }

    /** In a table of text files, a line break or the delimiter would split the row. */
    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        if (cell != null && table.definition().contains("TextInputFormat")) {
            Matcher declared = DELIMITER.matcher(table.definition());
            String delimiter = declared.find() ? declared.group(1).replace("\\t", "\t") : "\001";
            String text = ValueConverter.text(cell);
            if (StringUtils.containsAny(text, "\r\n" + delimiter) || text.equals("\\N")) {
                return Optional.of(Message.of("sql.table-stored-text-cannot"));
            }
        }
        return super.objection(table, column, cell);
    }

    /** Before version 3, any text but the empty one was cast to true. */
    @Override
    String cast(String text, Column column) {
        return column.kind() == Column.Kind.BOOLEAN ? "(" + text + " = 'true')" : super.cast(text, column);
    }

    @Override
    String relation(List<List<String>> literals, List<String> names) {
        return "(select stack(" + literals.size() + ", "
                + literals.stream().flatMap(List::stream).collect(Collectors.joining(", ")) + ") as ("
                + String.join(", ", names) + ")) r";
    }

    @Override
    void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException {
        sql.execute("create table " + quote(name) + " (" + declarations(types, List.of()) + ") comment " + comment(mark)
                + " stored as orc");
    }

    @Override
    void addColumn(SqlSession sql, Table table, String column, String type) throws SQLException {
        sql.execute("alter table " + quote(table.name()) + " add columns (" + quote(column) + " " + type + ")");
    }

    /** The metastore allows only the changes under which old files still read. */
    @Override
    boolean canRetype(Column column) {
        return column.kind() == Column.Kind.INTEGER || column.kind() == Column.Kind.DECIMAL;
    }

    @Override
    void retype(SqlSession sql, Table table, Column column, String type) throws SQLException {
        String name = quote(column.name());
        sql.execute("alter table " + quote(table.name()) + " change column " + name + " " + name + " " + type);
    }

    @Override
    boolean upsert(SqlSession sql, RowBatch lines) throws SQLException {
        Table table = lines.table();
        if (table.definition().contains("'transactional'='true'")
                && !table.definition().contains("insert_only")) {
            // Before version 4, a MERGE cannot name the columns that it inserts.
            String values = commaList(
                    table.columns(), column -> lines.columns().contains(column) ? "v." + quote(column.name()) : "null");
            sql.execute(merge(lines, "insert values (" + values + ")"));
        } else if (isPartitioned(table)) {
            return false;
        } else {
            sql.execute("insert overwrite table " + quote(table.name()) + " " + upserted(lines));
        }
        return true;
    }

    private static boolean isPartitioned(Table table) {
        return table.definition().contains("PARTITIONED BY");
    }

    @Override
    void createStage(SqlSession sql, Table table, TableName stage) throws SQLException {
        if (isPartitioned(table)) {
            throw SqlErrorClassifier.of(Message.of("sql.partitioned-hive-cannot-replace", table.name()));
        }
        sql.execute("create temporary table " + quote(stage) + " stored as orc as select * from " + quote(table.name())
                + " limit 0");
    }

    @Override
    void swap(SqlSession sql, Table table, TableName stage) throws SQLException {
        sql.execute("insert overwrite table " + quote(table.name()) + " select * from " + quote(stage));
    }

    @Override
    boolean neverRan(SQLException error) {
        return SqlErrorClassifier.state(error).startsWith("42");
    }
}
