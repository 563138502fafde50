package io.bactrian.connectors.jdbc;

import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * A column, as far as that decides what fits in it.
 *
 * @param size characters of text, digits of a decimal, or bits of an integer or a float; 0 if there is no limit
 * @param scale digits after the point, of a decimal or of a time's seconds
 */
record Column(
        String name,
        Kind kind,
        String typeName,
        int jdbcType,
        int size,
        int scale,
        boolean unsigned,
        boolean nullable) {
    enum Kind {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        FLOAT,
        TEXT,
        JSON,
        DATE,
        /** A time on the wall, in the project's zone. */
        TIMESTAMP,
        INSTANT,
        TIME,
        BINARY,
        /** The database judges the value's text. */
        OTHER
    }

    static List<Column> of(ResultSetMetaData columns) throws SQLException {
        List<Column> all = new ArrayList<>();
        for (int index = 1; index <= columns.getColumnCount(); index++) {
            all.add(of(
                    columns.getColumnLabel(index),
                    Objects.requireNonNullElse(columns.getColumnTypeName(index), ""),
                    columns.getColumnType(index),
                    Math.max(0, columns.getPrecision(index)),
                    columns.getScale(index),
                    columns.isNullable(index) != ResultSetMetaData.columnNoNulls));
        }
        return all;
    }

    static Column of(String name, String typeName, int jdbcType, int precision, int scale, boolean nullable) {
        String type = typeName.toLowerCase(Locale.ROOT);
        Kind kind = kindByName(type).orElseGet(() -> kind(jdbcType, precision));
        int size = switch (jdbcType) {
            case Types.TINYINT -> Byte.SIZE;
            case Types.SMALLINT -> Short.SIZE;
            case Types.INTEGER -> Integer.SIZE;
            case Types.BIGINT -> Long.SIZE;
            case Types.REAL -> Float.SIZE;
            case Types.FLOAT, Types.DOUBLE -> type.equals("float") && precision < 15 ? Float.SIZE : Double.SIZE;
            default -> precision;
        };
        return type.equals("money")
                ? new Column(name, Kind.DECIMAL, typeName, jdbcType, 19, scale == 0 ? 2 : scale, false, nullable)
                : new Column(name, kind, typeName, jdbcType, size, scale, type.contains("unsigned"), nullable);
    }

    Column withKind(Kind other) {
        return new Column(name, other, typeName, jdbcType, size, scale, unsigned, nullable);
    }

    Column withScale(int other) {
        return new Column(name, kind, typeName, jdbcType, size, other, unsigned, nullable);
    }

    Column asUnsigned(int bits) {
        return new Column(name, kind, typeName, jdbcType, bits, scale, true, nullable);
    }

    /** Whether it fills its text up with spaces, and so cannot tell those from the text's own. */
    boolean isPadded() {
        return jdbcType == Types.CHAR || jdbcType == Types.NCHAR;
    }

    private static Optional<Kind> kindByName(String type) {
        if (type.matches("jsonb?")) {
            return Optional.of(Kind.JSON);
        }
        if (type.matches("timestamptz|datetimeoffset|timestamp.*with (local )?time zone")) {
            return Optional.of(Kind.INSTANT);
        }
        return type.matches("year|timetz") ? Optional.of(Kind.OTHER) : Optional.empty();
    }

    private static Kind kind(int jdbcType, int precision) {
        return switch (jdbcType) {
            case Types.BOOLEAN -> Kind.BOOLEAN;
            case Types.BIT -> precision > 1 ? Kind.BINARY : Kind.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.INTEGER;
            case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Kind.FLOAT;
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB -> Kind.TEXT;
            case Types.DATE -> Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP -> Kind.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.INSTANT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BINARY;
            default -> Kind.OTHER;
        };
    }

    /** As a person would have declared it. */
    String type() {
        boolean isAlias = typeName.matches("int[248]|(big|small)?serial");
        String type = (isAlias ? JDBCType.valueOf(jdbcType).getName() : typeName).toUpperCase(Locale.ROOT);
        if (type.contains("(") || size == 0 || size > 60_000) {
            return type;
        }
        return switch (kind) {
            case DECIMAL -> type + "(" + size + "," + scale + ")";
            case TEXT -> type + "(" + size + ")";
            default -> type;
        };
    }
}
