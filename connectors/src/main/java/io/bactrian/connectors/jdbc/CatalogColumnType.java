package io.bactrian.connectors.jdbc;

import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What the database's catalog says of a column, where the driver says too little.
 *
 * @param type as it was declared, such as {@code enum('S','M')}
 * @param collation empty if it has none
 * @param charset of a column whose other characters the database would replace without a word
 */
record CatalogColumnType(String type, String collation, Optional<Charset> charset) {
    static final CatalogColumnType UNKNOWN = new CatalogColumnType("", "");

    CatalogColumnType(String type, String collation) {
        this(type, collation, Optional.empty());
    }

    /** @param query gives a row for each column, which starts with the column's name */
    static Map<String, CatalogColumnType> byColumn(
            SqlSession sql, String query, SqlSession.Reader<CatalogColumnType> row) throws SQLException {
        return sql.query(query, byColumn(row));
    }

    static SqlSession.Reader<Map<String, CatalogColumnType>> byColumn(SqlSession.Reader<CatalogColumnType> row) {
        return rows -> {
            Map<String, CatalogColumnType> types = new LinkedHashMap<>();
            while (rows.next()) {
                types.put(rows.getString(1), row.read(rows));
            }
            return types;
        };
    }
}
