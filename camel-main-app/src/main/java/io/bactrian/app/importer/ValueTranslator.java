package io.bactrian.app.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a field's value: a constant, text with placeholders, a function or a look-up. */
final class ValueTranslator {
    /** Articles damage the braces in two ways, which are accepted too. A brace after a dollar sign is text. */
    static final Pattern PLACEHOLDER =
            Pattern.compile("\\{ ?\\{([^{}]+)} ?}|(?<![$￥¥＄{])\\{([\\p{L}_][\\p{L}\\p{N}_.]*(?:\\|\\w+)?)}");

    private static final Pattern SPACED_FORMAT = Pattern.compile("(?i)(\\S+) +(datetime|date)");
    private static final Pattern EMBEDDED_FIND = Pattern.compile("(?s)(_findCollection\\s.*?)\\s*_endFind");
    private static final Pattern FIND = Pattern.compile(
            "(?s)_findCollection\\s+find\\s+(\\S+)\\s+from\\s+([\\w-]+)\\s+where\\s+(.+?)(\\s*_endFind)?");
    private static final Pattern MATCH =
            Pattern.compile("([\\p{L}\\p{N}_.]+)=((?:\\{\\{[^{}]+}}|[^\\s'\"=])++)(\\s+|$)");

    private final QeasyFieldScope scope;
    private final Map<String, TranslatedValue> found = new HashMap<>();

    ValueTranslator(QeasyFieldScope scope) {
        this.scope = scope;
    }

    QeasyFieldScope scope() {
        return scope;
    }

    TranslatedValue read(String text) {
        String command = text.strip();
        if (command.contains("_mongoQuery")) {
            throw new UntranslatableException("qeasy.mongoquery-no-counterpart-write");
        }
        if (command.startsWith("_function")) {
            String sql = command.substring("_function".length());
            return SqlTranslator.translate(EMBEDDED_FIND.matcher(sql).replaceAll(this::embed), this);
        }
        return command.startsWith("_findCollection") ? lookup(command) : template(text);
    }

    /** Qeasy pastes the result in as it does a placeholder's, so it becomes one. */
    private String embed(MatchResult find) {
        String name = "#" + found.size();
        found.put(name, lookup(find.group(1)));
        return "{{" + name + "}}";
    }

    TranslatedValue template(String text) {
        List<TranslatedValue> parts = new ArrayList<>();
        Matcher placeholder = PLACEHOLDER.matcher(text);
        int at = 0;
        while (placeholder.find()) {
            literal(text.substring(at, placeholder.start()), parts);
            parts.add(placeholder(placeholder));
            at = placeholder.end();
        }
        literal(text.substring(at), parts);
        if (parts.isEmpty()) {
            return new TranslatedValue.Constant("");
        }
        return parts.size() == 1 ? parts.get(0) : new TranslatedValue.Joined(parts);
    }

    private static void literal(String text, List<TranslatedValue> parts) {
        if (Stream.of("{{", "_findCollection ", "_function ").anyMatch(text::contains)) {
            throw new UntranslatableException("qeasy.cannot-read", text);
        }
        if (!text.isEmpty()) {
            parts.add(new TranslatedValue.Constant(text));
        }
    }

    private TranslatedValue placeholder(MatchResult written) {
        String inside = (written.group(1) == null ? written.group(2) : written.group(1)).strip();
        Matcher spaced = SPACED_FORMAT.matcher(inside);
        if (spaced.matches()) {
            inside = spaced.group(1) + "|" + spaced.group(2);
        }
        if (spaced.matches() || !written.group().startsWith("{{")) {
            scope.notes().warn("qeasy.is-read-as", written.group(), inside);
        }
        String[] parts = inside.split("\\|", 3);
        String name = parts[0].strip();
        if (name.startsWith("$") || QeasyPathResolver.path(name).contains("")) {
            throw new UntranslatableException("qeasy.neither-field-nor-known", written.group());
        }
        TranslatedValue term = Optional.ofNullable(found.get(name)).orElseGet(() -> scope.read(name));
        term = FormatTranslator.format(term, parts.length > 1 ? parts[1].strip() : "");
        return parts.length > 2
                ? new TranslatedValue.Operation(term.operand() + " ?? " + new TranslatedValue.Constant(parts[2]).code())
                : term;
    }

    private TranslatedValue lookup(String text) {
        Matcher find = FIND.matcher(text);
        if (!find.matches()) {
            throw new UntranslatableException("qeasy.not-findcollection-find-field");
        }
        Map<String, Object> match = new LinkedHashMap<>();
        String tests = find.group(3);
        Matcher test = MATCH.matcher(tests);
        for (int at = 0; at < tests.length(); at = test.end()) {
            if (!test.region(at, tests.length()).lookingAt() || match.containsKey(test.group(1))) {
                throw new UntranslatableException("qeasy.cannot-read", tests.substring(at));
            }
            match.put(test.group(1), template(test.group(2)).setting());
        }
        List<String> field = QeasyPathResolver.path(find.group(1));
        String name = scope.prepare("found", as -> {
            Map<String, Object> lookup = YamlWriter.mapping("scenario", find.group(2), "match", match);
            lookup.putAll(YamlWriter.mapping("fields", List.of(field.get(0)), "as", as, "missing", "empty"));
            return Map.of("lookup", lookup);
        });
        scope.notes().warn("qeasy.change-lookup-scenario-name", find.group(2));
        return QeasyPathResolver.term(QeasyPathResolver.concat(List.of(name), field));
    }
}
