package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.ExpressionOperand.Field;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value from a file, with its {@code ${…}} expressions compiled. A value that is one expression keeps its type;
 * inside text it becomes text. Results are data, and are never read for expressions again.
 */
public final class Template {
    private interface Part {
        @Nullable
        Object evaluate(EvaluationScope scope);
    }

    private final Settings setting;
    private final AllowedNames allowedNames;
    private final List<ExpressionOperand> operands = new ArrayList<>();
    private final Function<String, List<String>> paths;
    private final boolean omitsAbsent;
    private final Part root;
    private final boolean isText;

    private Template(
            Settings setting, AllowedNames allowedNames, Function<String, List<String>> paths, boolean omitsAbsent) {
        this.omitsAbsent = omitsAbsent;
        this.setting = setting;
        this.paths = paths;
        this.allowedNames = allowedNames;
        this.root = compile(setting);
        this.isText = !setting.isList()
                && !setting.isMapping()
                && !new InterpolatedText(setting, allowedNames).isOneExpression();
    }

    public static Template compile(Settings setting, AllowedNames allowedNames) {
        return new Template(setting, allowedNames, List::of, false);
    }

    /** For a value that must be one expression. */
    public static Template compileCondition(Settings setting, AllowedNames allowedNames) {
        if (!new InterpolatedText(setting, allowedNames).isOneExpression()) {
            throw setting.error("rest.must-one-expression-such");
        }
        return compile(setting, allowedNames);
    }

    /** For a request's body, which leaves out a name whose field the record lacks. See {@link #complete}. */
    public static Template compileRequest(Settings setting, AllowedNames allowedNames) {
        return new Template(setting, allowedNames, List::of, true);
    }

    /** For a value in a {@code map}, where a dotted name nests inside a list too. */
    public static Template compileNesting(Settings setting, AllowedNames allowedNames) {
        return new Template(setting, allowedNames, name -> List.of(name.split("\\.", -1)), false);
    }

    /** A field that every record must have, by its dotted name. */
    public static Function<EvaluationScope, @Nullable Object> field(String name) {
        return new Field(List.of(name.split("\\.", -1)), Field.IfAbsent.FAIL)::value;
    }

    /** A bare name is a {@link #field}. */
    public static Function<EvaluationScope, @Nullable Object> fieldOrExpression(Settings setting, AllowedNames names) {
        return setting.source().contains("${") ? compile(setting, names)::evaluate : field(setting.text());
    }

    /** @throws RecordException naming the file and line of the expression that failed */
    public @Nullable Object evaluate(EvaluationScope scope) {
        return root.evaluate(scope);
    }

    /**
     * For a condition on a reply, where an absent name is null and a slip would so turn a refusal into a success.
     *
     * @return why one of its names, which the data lacks, is most likely a slip for one that the data has
     */
    public Optional<Message> slipIn(EvaluationScope scope) {
        List<List<String>> inside = operands.stream()
                .flatMap(operand -> operand instanceof ExpressionOperand.Inside variable
                        ? Stream.of(variable.path().path())
                        : Stream.empty())
                .toList();
        Set<String> named = Stream.concat(inside.stream(), fieldPaths())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        return Stream.concat(
                        inside.stream().map(path -> slip(scope.variables(), path, named)),
                        fieldPaths().map(path -> slip(scope.row().fields(), path, named)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<Message> slip(@Nullable Object value, List<String> path, Set<String> named) {
        if (path.isEmpty() || !(value instanceof Map<?, ?> fields)) {
            return Optional.empty();
        }
        String name = path.get(0);
        return fields.containsKey(name)
                ? slip(fields.get(name), path.subList(1, path.size()), named)
                : fields.keySet().stream()
                        .map(String::valueOf)
                        .filter(other -> !named.contains(other) && SpellingSuggester.isSlipFor(name, other))
                        .findFirst()
                        .map(other -> Message.of("expression.reply-has-other-name", setting.location(), name, other));
    }

    /** Whether it is text with expressions in it. */
    boolean isText() {
        return isText;
    }

    /** @throws RecordException unless it gives true or false */
    public boolean holds(EvaluationScope scope) {
        return Values.truth(evaluate(scope));
    }

    /** Of a template of {@code name: value} lines: a copy that may be changed. */
    public Map<String, @Nullable Object> fields(EvaluationScope scope) {
        return Row.of(evaluate(scope) instanceof Map<?, ?> fields ? fields : Map.of())
                .fields();
    }

    public Settings setting() {
        return setting;
    }

    public boolean usesVariable(String name) {
        return operands.contains(new ExpressionOperand.Variable(name));
    }

    public boolean readsSource() {
        return operands.stream().anyMatch(ExpressionOperand.FieldOrInside.class::isInstance);
    }

    public boolean readsAnyOf(Set<String> names) {
        return !names.isEmpty() && fieldPaths().anyMatch(path -> path.isEmpty() || names.contains(path.get(0)));
    }

    /** The record's top-level fields that this reads. */
    public Stream<String> fields() {
        return fieldPaths().flatMap(path -> path.stream().limit(1));
    }

    /** The dotted names that this reads, of the record and inside variables such as {@code parent}. */
    public Stream<String> namesRead() {
        return operands.stream()
                .flatMap(operand -> operand instanceof ExpressionOperand.Inside inside
                        ? Stream.of(inside.path())
                        : operand instanceof Field field ? Stream.of(field) : Stream.empty())
                .map(field -> String.join(".", field.path()))
                .filter(name -> !name.isEmpty());
    }

    private Stream<List<String>> fieldPaths() {
        return operands.stream()
                .flatMap(operand -> operand instanceof Field field ? Stream.of(field.path()) : Stream.empty());
    }

    /** Gives the record a null for each field that this reads and that it lacks, unless that field is unknown. */
    public Row complete(EvaluationScope scope) {
        Row row = Row.of(scope.row().fields());
        for (ExpressionOperand operand : operands) {
            if (operand instanceof Field field
                    && field.ifAbsent() == Field.IfAbsent.NULL
                    && !field.path().isEmpty()) {
                String name = field.path().get(0);
                Consumer<@Nullable Object> giveNull = known -> row.fields().putIfAbsent(name, null);
                scope.usage().ifKnown(scope, field.path(), field::value, false, giveNull);
            }
        }
        return row;
    }

    private Part compile(Settings setting) {
        if (setting.isList()) {
            List<Part> items = setting.items().stream().map(this::compile).toList();
            return scope -> items.stream().map(item -> item.evaluate(scope)).toList();
        }
        if (setting.isMapping()) {
            Map<List<String>, Part> entries = new LinkedHashMap<>();
            setting.entries().forEach((key, value) -> entries.put(paths.apply(key), compile(value)));
            return scope -> {
                Row result = Row.of(Map.of());
                entries.forEach((path, value) -> {
                    if (omitsAbsent) {
                        EvaluationScope own = scope.withAbsentUnknown();
                        own.usage().ifKnown(own, path, value::evaluate, false, known -> result.put(path, known));
                    } else {
                        result.put(path, value.evaluate(scope));
                    }
                });
                return result.fields();
            };
        }
        InterpolatedText text = new InterpolatedText(setting, allowedNames);
        text.operands().forEach(operands::add);
        List<String> literals = text.literals();
        if (literals.size() == 1) {
            Object literal = setting.literal();
            return scope -> literal;
        }
        if (text.isOneExpression()) {
            return scope -> plain(text.values(scope).get(0));
        }
        return scope -> {
            Stream<String> values =
                    text.values(scope).stream().map(Template::plain).map(Values::text);
            return InterpolatedText.weave(literals, values.toList());
        };
    }

    /** A time is a type only inside an expression; a record holds it as text. */
    static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Template::plain).toList();
        }
        return value instanceof ZonedDateTime time ? Times.print(time) : value;
    }
}
