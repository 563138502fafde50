package io.bactrian.transforms.expression;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.RecordException;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.jexl3.JexlBuilder;
import org.apache.commons.jexl3.JexlContext;
import org.apache.commons.jexl3.JexlEngine;
import org.apache.commons.jexl3.JexlException;
import org.apache.commons.jexl3.JexlExpression;
import org.apache.commons.jexl3.introspection.JexlSandbox;
import org.jspecify.annotations.Nullable;

/** What stands between one pair of braces, compiled once. */
final class Expression {
    private static final Map<ZoneId, JexlEngine> ENGINES = new ConcurrentHashMap<>();

    private final JexlExpression compiled;
    private final Map<String, ExpressionOperand> operands;

    Expression(String jexl, Map<String, ExpressionOperand> operands, ZoneId zone) {
        try {
            this.compiled = ENGINES.computeIfAbsent(zone, Expression::engine).createExpression(jexl);
        } catch (JexlException | StackOverflowError e) {
            throw new RecordException("expression.operator-value-missing-out");
        }
        this.operands = operands;
    }

    private static JexlEngine engine(ZoneId zone) {
        return new JexlBuilder()
                .arithmetic(new ExactArithmetic(zone))
                .sandbox(new JexlSandbox(false, true))
                .strict(true)
                .safe(false)
                .silent(false)
                .booleanLogical(true)
                .create();
    }

    Stream<ExpressionOperand> operands() {
        return operands.values().stream();
    }

    @Nullable
    Object evaluate(EvaluationScope scope) {
        try {
            return ForcedTextValue.unwrap(compiled.evaluate(new Context(operands, scope)));
        } catch (JexlException e) {
            throw e.getCause() instanceof RecordException reason
                    ? reason
                    : new RecordException("expression.these-values-cannot-combined");
        }
    }

    private record Context(Map<String, ExpressionOperand> operands, EvaluationScope scope) implements JexlContext {
        @Override
        public @Nullable Object get(String name) {
            return requireNonNull(operands.get(name)).value(scope);
        }

        @Override
        public boolean has(String name) {
            return operands.containsKey(name);
        }

        @Override
        public void set(String name, Object value) {
            throw new UnsupportedOperationException("expressions cannot assign");
        }
    }
}
