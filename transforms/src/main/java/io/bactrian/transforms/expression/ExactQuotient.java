package io.bactrian.transforms.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * A quotient that does not end. It is a decimal of 34 digits to all other code, and keeps its fraction for the
 * arithmetic here, so that 100 / 3 * 3 is 100 even if a step stores 100 / 3 in a field first.
 */
final class ExactQuotient extends BigDecimal {

    private final BigDecimal numerator;

    /** Always above zero. */
    private final BigDecimal denominator;

    private ExactQuotient(BigDecimal digits, BigDecimal numerator, BigDecimal denominator) {
        super(digits.unscaledValue(), digits.scale());
        int scale = Math.max(numerator.scale(), denominator.scale());
        BigInteger top = numerator.setScale(scale).unscaledValue();
        BigInteger bottom = denominator.setScale(scale).unscaledValue();
        BigInteger common = top.gcd(bottom).multiply(BigInteger.valueOf(bottom.signum()));
        this.numerator = new BigDecimal(top.divide(common));
        this.denominator = new BigDecimal(bottom.divide(common));
    }

    private static BigDecimal of(BigDecimal numerator, BigDecimal denominator) {
        if (denominator.scale() == 0 && denominator.compareTo(ONE) == 0) {
            return numerator;
        }
        try {
            return numerator.divide(denominator);
        } catch (ArithmeticException endless) {
            return new ExactQuotient(numerator.divide(denominator, MathContext.DECIMAL128), numerator, denominator);
        }
    }

    private static BigDecimal top(BigDecimal number) {
        return number instanceof ExactQuotient quotient ? quotient.numerator : number;
    }

    private static BigDecimal bottom(BigDecimal number) {
        return number instanceof ExactQuotient quotient ? quotient.denominator : ONE;
    }

    static BigDecimal sum(BigDecimal left, BigDecimal right) {
        return of(
                top(left).multiply(bottom(right)).add(top(right).multiply(bottom(left))),
                bottom(left).multiply(bottom(right)));
    }

    static BigDecimal negated(BigDecimal number) {
        return of(top(number).negate(), bottom(number));
    }

    static BigDecimal product(BigDecimal left, BigDecimal right) {
        return of(top(left).multiply(top(right)), bottom(left).multiply(bottom(right)));
    }

    static BigDecimal ratio(BigDecimal left, BigDecimal right) {
        return of(top(left).multiply(bottom(right)), bottom(left).multiply(top(right)));
    }

    static BigDecimal rest(BigDecimal left, BigDecimal right) {
        return of(
                top(left).multiply(bottom(right)).remainder(top(right).multiply(bottom(left))),
                bottom(left).multiply(bottom(right)));
    }

    static BigDecimal rounded(BigDecimal number, int places, RoundingMode mode) {
        return top(number).divide(bottom(number), places, mode);
    }
}
