package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.jexl3.introspection.JexlMethod;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A function that expressions may call.
 *
 * @param signature as the manual and error messages show it; an argument ending in {@code ?} may be left out
 */
record BuiltInFunction(String signature, Body body) {
    interface Body {
        @Nullable
        Object apply(FunctionArguments arguments);
    }

    String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    /**
     * Finds at loading what would otherwise park every record.
     *
     * @param literals the last arguments, as far back as they are quoted texts
     */
    void check(int count, List<String> literals, AllowedNames allowedNames) {
        int most = signature.split(",", -1).length;
        if (count > most || count < most - StringUtils.countMatches(signature, '?')) {
            throw new RecordException("expression.write-it-as", signature);
        }
        if (count == 1 || literals.size() < count - 1) {
            return;
        }
        if (signature.contains("format")) {
            List<@Nullable Object> values = new ArrayList<>(literals);
            values.add(0, "");
            new FunctionArguments(values, allowedNames).datePattern();
        } else if (signature.contains("pattern")) {
            BoundedRegex.compile(literals.get(0));
        }
    }

    /** JEXL calls a variable that holds one of its method objects directly, with no reflection. */
    JexlMethod in(AllowedNames allowedNames) {
        return new JexlMethod() {
            @Override
            public @Nullable Object invoke(Object target, Object... values) {

                try {
                    return body.apply(new FunctionArguments(Arrays.asList(values), allowedNames));
                } catch (DateTimeException | ArithmeticException | IllegalArgumentException e) {
                    throw new RecordException("expression.cannot-take-these-values", name(), Message.from(e));
                }
            }

            @Override
            public @Nullable Object tryInvoke(String name, Object target, Object... values) {
                return invoke(target, values);
            }

            @Override
            public boolean tryFailed(Object result) {
                return false;
            }

            @Override
            public boolean isCacheable() {
                return false;
            }

            @Override
            public Class<?> getReturnType() {
                return Object.class;
            }
        };
    }
}
