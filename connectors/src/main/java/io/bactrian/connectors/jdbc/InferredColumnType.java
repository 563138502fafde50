package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;

/**
 * The kind of column that some values ask for, in a table of our own.
 *
 * @param digits the most before the point
 * @param scale the most after it
 */
record InferredColumnType(Column.Kind kind, int digits, int scale) {
    static final InferredColumnType TEXT = new InferredColumnType(Column.Kind.TEXT, 0, 0);

    private static final int LONG_DIGITS = 19;

    /** Text stays text, whatever it looks like. */
    static InferredColumnType of(Object value) {
        if (value instanceof Number) {
            BigDecimal number = Values.number(value);
            boolean whole = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
            return new InferredColumnType(
                    whole ? Column.Kind.INTEGER : Column.Kind.DECIMAL,
                    number.precision() - number.scale(),
                    Math.max(0, number.scale()));
        }
        if (value instanceof Boolean) {
            return new InferredColumnType(Column.Kind.BOOLEAN, 0, 0);
        }
        return value instanceof String ? TEXT : new InferredColumnType(Column.Kind.JSON, 0, 0);
    }

    /** What a column's present rows may need. */
    static InferredColumnType of(Column column) {
        return new InferredColumnType(
                column.kind(), LONG_DIGITS, column.kind() == Column.Kind.DECIMAL ? column.scale() : 0);
    }

    InferredColumnType and(InferredColumnType other) {
        Column.Kind both = isNumber() && other.isNumber() ? Column.Kind.DECIMAL : Column.Kind.TEXT;
        return new InferredColumnType(
                kind == other.kind ? kind : both, Math.max(digits, other.digits), Math.max(scale, other.scale));
    }

    private boolean isNumber() {
        return kind == Column.Kind.INTEGER || kind == Column.Kind.DECIMAL;
    }

    boolean isDecimalWithin(int mostDigits, int mostScale) {
        return kind == Column.Kind.DECIMAL && digits <= mostDigits && scale <= mostScale;
    }
}
