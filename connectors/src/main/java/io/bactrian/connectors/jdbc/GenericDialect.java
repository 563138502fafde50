package io.bactrian.connectors.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * Any other database, and what SQL Server and Oracle share. They have no common way to change a column's type, so columns are
 * made wide from the start, from the types that the driver lists.
 */
class GenericDialect extends TransactionalDialect {
    private final Map<Integer, String> typeNames = new ConcurrentHashMap<>();
    private volatile UnaryOperator<String> folding = name -> name;

    @Override
    void begin(SqlSession sql) throws SQLException {
        DatabaseMetaData database = sql.connection().getMetaData();
        if (database.storesUpperCaseIdentifiers()) {
            folding = name -> name.toUpperCase(Locale.ROOT);
        } else if (database.storesLowerCaseIdentifiers()) {
            folding = super::fold;
        }
        try (ResultSet types = database.getTypeInfo()) {
            while (types.next()) {
                String name = types.getString("TYPE_NAME");
                typeNames.putIfAbsent(types.getInt("DATA_TYPE"), name);
            }
        }
    }

    @Override
    String fold(String name) {
        return folding.apply(name);
    }

    /** The standard's states, and the state and the code that the relatives of SQL Server and Oracle give. */
    @Override
    boolean isMissingTable(SQLException error) {
        return SqlErrorClassifier.state(error).matches("42S0[234]|42704|S0002") || error.getErrorCode() == 942;
    }

    /** There is no common way to comment a table, so the mark is its primary key's name. One with no key never grows. */
    @Override
    String definition(SqlSession sql, TableName name) throws SQLException {
        List<String> parts = name.parts();
        String schema = parts.size() > 1
                ? parts.get(parts.size() - 2)
                : sql.connection().getSchema();
        String catalog = parts.size() > 2 ? parts.get(0) : null;
        try (ResultSet key = sql.connection().getMetaData().getPrimaryKeys(catalog, schema, name.last())) {
            return key.next() ? String.valueOf(key.getString("PK_NAME")) : "";
        }
    }

    @Override
    String type(InferredColumnType need, int keyColumns) {
        if (need.kind() == Column.Kind.BOOLEAN) {
            return "decimal(1)";
        }
        if (need.kind() == Column.Kind.INTEGER || need.isDecimalWithin(28, 10)) {
            return "decimal(38, 10)";
        }
        String text = typeNames.getOrDefault(Types.NVARCHAR, typeNames.getOrDefault(Types.VARCHAR, "varchar"));
        if (keyColumns > 0) {
            return text + "(" + 400 / keyColumns + ")";
        }
        return text.equalsIgnoreCase("nvarchar") ? "nvarchar(max)" : text + "(2000)";
    }

    @Override
    void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException {
        sql.execute("create table " + quote(name) + " (" + declarations(types, List.of())
                + (key.isEmpty() ? "" : ", constraint " + mark + " " + primaryKey(key)) + ")");
    }

    @Override
    void addColumn(SqlSession sql, Table table, String column, String type) throws SQLException {
        sql.execute("alter table " + quote(table.name()) + " add " + quote(column) + " " + type);
    }

    @Override
    boolean canRetype(Column column) {
        return false;
    }

    @Override
    void retype(SqlSession sql, Table table, Column column, String type) {
        throw new UnsupportedOperationException("no column can be retyped");
    }
}
