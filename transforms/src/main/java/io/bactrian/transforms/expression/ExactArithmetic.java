package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.jexl3.JexlArithmetic;
import org.apache.commons.jexl3.JexlOperator;
import org.jspecify.annotations.Nullable;

/** JEXL's operators by the rules of {@link Values} and {@link Comparisons}: decimal arithmetic, and no guess at what is true. */
public final class ExactArithmetic extends JexlArithmetic {
    private final Comparisons comparisons;

    ExactArithmetic(ZoneId zone) {
        super(true, MathContext.DECIMAL128, Integer.MIN_VALUE);
        this.comparisons = new Comparisons(zone);
    }

    /** Lets nulls through to the methods below, whose messages name the cure. */
    @Override
    public boolean isStrict(JexlOperator operator) {
        return false;
    }

    @Override
    public Object add(Object left, Object right) {
        return ExactQuotient.sum(addend(ForcedTextValue.unwrap(left)), addend(ForcedTextValue.unwrap(right)));
    }

    private static BigDecimal number(Object value) {
        return Values.number(ForcedTextValue.unwrap(value));
    }

    private static BigDecimal addend(@Nullable Object value) {
        if (value instanceof String && Values.asNumber(value).isEmpty()) {
            throw new RecordException("expression.not-number-adds-b", Values.describe(value));
        }
        return Values.number(value);
    }

    @Override
    public Object subtract(Object left, Object right) {
        return ExactQuotient.sum(number(left), ExactQuotient.negated(number(right)));
    }

    @Override
    public Object multiply(Object left, Object right) {
        return ExactQuotient.product(number(left), number(right));
    }

    @Override
    public Object divide(Object left, Object right) {
        return ExactQuotient.ratio(number(left), divisor(right));
    }

    @Override
    public Object mod(Object left, Object right) {
        return ExactQuotient.rest(number(left), divisor(right));
    }

    private static BigDecimal divisor(Object value) {
        BigDecimal divisor = number(value);
        if (divisor.signum() == 0) {
            throw new RecordException("expression.division-by-zero");
        }
        return divisor;
    }

    @Override
    public Object negate(Object value) {
        return ExactQuotient.negated(number(value));
    }

    @Override
    public Object positivize(Object value) {
        return number(value);
    }

    @Override
    public boolean equals(Object left, Object right) {
        return comparisons.same(left, right);
    }

    @Override
    public boolean lessThan(Object left, Object right) {
        return comparisons.holds(left, right, order -> order < 0);
    }

    @Override
    public boolean lessThanOrEqual(Object left, Object right) {
        return comparisons.holds(left, right, order -> order <= 0);
    }

    @Override
    public boolean greaterThan(Object left, Object right) {
        return comparisons.holds(left, right, order -> order > 0);
    }

    @Override
    public boolean greaterThanOrEqual(Object left, Object right) {
        return comparisons.holds(left, right, order -> order >= 0);
    }

    /** {@code status =~ [1, 2]}. Stock JEXL would take text on the right as a regular expression. */
    @Override
    public Boolean contains(Object container, Object value) {
        if (container instanceof List<?> list) {
            return list.stream().anyMatch(item -> comparisons.same(item, value));
        }
        throw new RecordException("expression.needs-list-right-pattern");
    }

    @Override
    public boolean testPredicate(Object value) {
        return Values.truth(ForcedTextValue.unwrap(value));
    }

    @Override
    public boolean toBoolean(Object value) {
        return Values.truth(ForcedTextValue.unwrap(value));
    }

    @Override
    public ArrayBuilder arrayBuilder(int size, boolean extended) {
        List<Object> items = new ArrayList<>(size);
        return new ArrayBuilder() {
            @Override
            public void add(Object value) {
                items.add(value);
            }

            @Override
            public Object create(boolean ignored) {
                return items;
            }
        };
    }
}
