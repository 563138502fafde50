package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.InterpolatedText;
import io.bactrian.transforms.expression.QueryPlaceholders;
import io.bactrian.transforms.settings.Settings;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source's {@code query}. Each expression in it is a parameter, never a piece of SQL. */
final class ParameterizedQuery {
    /** @param parameters cells, one for each question mark */
    record Bound(String sql, List<@Nullable Object> parameters) {}

    private final InterpolatedText text;
    private final List<String> literals;

    ParameterizedQuery(Settings setting, ZoneId zone) {
        if (setting.source().isBlank()) {
            throw setting.error("sql.is-empty");
        }
        this.text = new InterpolatedText(setting, AllowedNames.ofRequest(zone));
        this.literals = QueryPlaceholders.around(text, setting);
        int last = literals.size() - 1;
        literals.set(last, literals.get(last).replaceFirst(";\\s*$", ""));
    }

    boolean usesVariable(String name) {
        return text.usesVariable(name);
    }

    /** The SQL without its parameters. */
    String words() {
        return String.join(" ", literals);
    }

    Bound bind(EvaluationScope scope, Dialect dialect) {
        List<@Nullable Object> parameters = new ArrayList<>();
        List<String> marks = new ArrayList<>();
        for (Object value : text.values(scope)) {
            Object cell = cell(value);
            Optional<String> literal = dialect.inPlaceOfParameter(cell);
            marks.add(literal.orElse("?"));
            if (literal.isEmpty()) {
                parameters.add(cell);
            }
        }
        return new Bound(InterpolatedText.weave(literals, marks), parameters);
    }

    private static @Nullable Object cell(@Nullable Object value) {
        if (value instanceof ZonedDateTime time) {
            return time.toLocalDateTime();
        }
        if (value instanceof Number) {
            return Values.number(value);
        }
        return value == null || value instanceof Boolean ? value : Values.text(value);
    }
}
