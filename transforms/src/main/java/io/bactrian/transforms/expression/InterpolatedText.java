package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One text with {@code ${…}} in it, kept in pieces, so that a URL or a query can place each value as data. */
public final class InterpolatedText {
    private static final Pattern WIDE_OPENING = Pattern.compile("[￥¥＄][{｛]|\\$｛");

    private final Settings setting;
    private final List<String> literals = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();

    public InterpolatedText(Settings setting, AllowedNames allowedNames) {
        this.setting = setting;
        String source = setting.source();
        if (WIDE_OPENING.matcher(source).find()) {
            throw setting.error("expression.full-width-chinese-input");
        }
        int at = 0;
        try {
            for (int open = source.indexOf("${"); open >= 0; open = source.indexOf("${", at)) {
                literals.add(source.substring(at, open));
                ExpressionToken.Scanned scanned = ExpressionToken.scan(source, open + 2);
                expressions.add(new JexlTranslator(scanned.tokens(), allowedNames, setting).translate());
                at = scanned.end();
            }
        } catch (RecordException e) {
            throw setting.location().error("expression.in-expression-for", setting.name(), e.reason());
        }
        literals.add(source.substring(at));
    }

    /** The text around the expressions: one more piece than there are of those. */
    public List<String> literals() {
        return List.copyOf(literals);
    }

    /** A YAML block ends with a line break that its writer did not mean. */
    public boolean isOneExpression() {
        return literals.equals(List.of("", "")) || literals.equals(List.of("", "\n"));
    }

    /** @throws RecordException naming the file and line */
    public List<@Nullable Object> values(EvaluationScope scope) {
        try {
            return expressions.stream()
                    .map(expression -> expression.evaluate(scope))
                    .toList();
        } catch (RecordException e) {
            throw new RecordException(Message.text(setting.location(), ": ", setting.name(), ": ", e.reason()));
        }
    }

    public static String weave(List<String> literals, List<String> values) {
        StringBuilder text = new StringBuilder(literals.get(0));
        for (int index = 0; index < values.size(); index++) {
            text.append(values.get(index)).append(literals.get(index + 1));
        }
        return text.toString();
    }

    public boolean usesVariable(String name) {
        return operands().anyMatch(new ExpressionOperand.Variable(name)::equals);
    }

    /** Whether it reads the record, or any field of it. */
    public boolean usesRecord() {
        return operands().anyMatch(ExpressionOperand.Field.class::isInstance);
    }

    Stream<ExpressionOperand> operands() {
        return expressions.stream().flatMap(Expression::operands);
    }
}
