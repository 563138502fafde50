package io.bactrian.transforms.settings;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills a template's {@code with.NAME}s. It works on parsed values, so a value can never change the file's shape. */
public final class TemplateParameters {
    private static final String QUOTED = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String NAME = "with\\.([\\p{L}\\d_]+)";
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{(?:" + QUOTED + "|[^}'\"]++)*+}");
    private static final Pattern ALONE = Pattern.compile("\\$\\{\\s*" + NAME + "\\s*}");
    private static final Pattern OPERAND = Pattern.compile(QUOTED + "|(?<![.\\p{L}\\d_])" + NAME);

    /** Settings whose reader binds or escapes each expression, so that a value must stay one. */
    private static final Set<String> ESCAPED = Set.of("query", "filter", "path");

    private final Map<String, Settings> values = new LinkedHashMap<>();

    private final Set<String> used = new HashSet<>();
    private final Set<String> leftOut = new HashSet<>();

    /** @param declared each with its default; one that is empty must be given, unless its name ends in ? */
    private TemplateParameters(Map<String, Settings> declared, Settings scenario) {
        ConfigErrors faults = new ConfigErrors();
        Optional<Settings> with = scenario.find("with");
        declared.forEach((name, value) -> values.put(name.replaceFirst("\\?$", ""), value));
        Set<String> names = new LinkedHashSet<>(values.keySet());
        with.map(Settings::entries).orElse(Map.of()).forEach((name, value) -> {
            Settings standard = values.put(name, value);
            if (standard == null) {
                faults.add(value.error("settings.not-parameter-template", SpellingSuggester.suggest(name, names)));
            } else if (standard.isList()
                    && value.isList()
                    && value.items().stream().anyMatch(TemplateParameters::isSeveralNumbers)) {
                faults.add(value.error("settings.must-ordinary-comma-between"));
            }
        });
        values.forEach((name, value) -> {
            if (value.isNull() && declared.containsKey(name + "?")) {
                leftOut.add(name);
            } else if (value.isNull() && value.source().isEmpty()) {
                faults.add(
                        with.orElse(scenario.require("template")).error("settings.needs-value-parameter-under", name));
            }
        });
        faults.throwIfAny();
    }

    /** To YAML, [1，2] is one text, which would match nothing. */
    private static boolean isSeveralNumbers(Settings item) {
        return !item.isList() && !item.isMapping() && item.source().matches("\\d++(?:[，、；;\\s]++\\d++)++");
    }

    /** The template, filled in, with the scenario's other settings in place of its own. */
    public static Settings fill(Settings template, Settings scenario) {
        TemplateParameters parameters = new TemplateParameters(
                template.find("parameters").map(Settings::entries).orElse(Map.of()), scenario);
        Map<String, Settings> entries = new LinkedHashMap<>(template.entries());
        entries.remove("parameters");
        entries.replaceAll((name, value) -> parameters.fill(value));
        scenario.find("with").map(Settings::entries).orElse(Map.of()).forEach((name, value) -> {
            if (!parameters.used.contains(name) && !value.isNull()) {
                throw value.error("settings.parameter-unused", "${with." + name + "}");
            }
        });
        scenario.entries().forEach((name, own) -> entries.merge(name, own, TemplateParameters::overlay));
        entries.keySet().removeAll(Set.of("template", "with"));
        return template.holding(new YamlNode.Mapping(entries));
    }

    /** Key by key, so that a scenario that gives one of a window's does not lose the rest. */
    private static Settings overlay(Settings shared, Settings own) {
        if (shared.isList() && own.isMapping()) {
            throw own.error("settings.list-template-cannot-changed");
        }
        if (!shared.isMapping()) {
            return own;
        }
        Map<String, Settings> entries = new LinkedHashMap<>(shared.entries());
        entries.putAll(own.entries());
        return own.holding(new YamlNode.Mapping(entries));
    }

    private Settings fill(Settings value) {
        if (value.isMapping()) {
            Map<String, Settings> entries = new LinkedHashMap<>(value.entries());
            entries.values().removeIf(this::isLeftOut);
            entries.replaceAll((name, inner) -> fill(inner));
            return value.holding(new YamlNode.Mapping(entries));
        }
        if (value.isList()) {
            return value.holding(
                    new YamlNode.Sequence(value.items().stream().map(this::fill).toList()));
        }
        Matcher whole = ALONE.matcher(value.source());
        if (whole.matches()) {
            return named(whole.group(1), value).renamed(value.name());
        }
        String text = EXPRESSION
                .matcher(value.source())
                .replaceAll(found -> Matcher.quoteReplacement(fill(found.group(), value)));
        return text.equals(value.source()) ? value : value.holding(new YamlNode.Scalar(text, true));
    }

    private boolean isLeftOut(Settings value) {
        Matcher whole = ALONE.matcher(value.isMapping() || value.isList() ? "" : value.source());
        return whole.matches() && leftOut.contains(whole.group(1));
    }

    private String fill(String expression, Settings owner) {
        Matcher alone = ALONE.matcher(expression);
        if (alone.matches() && !ESCAPED.contains(owner.name())) {
            return named(alone.group(1), owner).source();
        }
        return OPERAND.matcher(expression)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? found.group() : operand(named(found.group(1), owner))));
    }

    private Settings named(String name, Settings user) {
        used.add(name);
        return Optional.ofNullable(values.get(name))
                .orElseThrow(() -> user.error(
                        "settings.uses-not-under-parameters", name, SpellingSuggester.suggest(name, values.keySet())));
    }

    private static String operand(Settings value) {
        if (value.isList()) {
            return value.items().stream().map(TemplateParameters::operand).collect(Collectors.joining(", ", "[", "]"));
        }
        String source = value.source();
        if (EXPRESSION.matcher(source).matches()) {
            return "(" + source.substring(2, source.length() - 1) + ")";
        }
        if (source.contains("${")) {
            throw value.error("settings.used-inside-expression-must");
        }
        Object literal = value.literal();
        return literal instanceof String text
                ? "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
                : (literal instanceof BigDecimal ? source : String.valueOf(literal)).replaceFirst("^-.*", "($0)");
    }
}
