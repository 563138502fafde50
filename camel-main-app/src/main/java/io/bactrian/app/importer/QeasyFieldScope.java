package io.bactrian.app.importer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What values can read in a record or in one of its lines, and the steps that must run before they do. */
final class QeasyFieldScope {
    private final ImportProblems notes;
    private final QeasyVariables variables;
    private final QeasyPathResolver columns;
    private final List<Object> preparations = new ArrayList<>();
    /** These come last, since each one overwrites its list. */
    private final Map<String, Object> rewrites = new LinkedHashMap<>();

    private final Set<String> read = new HashSet<>();
    private int names;

    QeasyFieldScope(ImportProblems notes, QeasyVariables variables, QeasyPathResolver columns) {
        this.notes = notes;
        this.variables = variables;
        this.columns = columns;
    }

    ImportProblems notes() {
        return notes;
    }

    TranslatedValue read(String name) {
        Optional<TranslatedValue> variable = variables.find(name);
        if (variable.isPresent() && variables == QeasyVariables.STEPS) {
            notes.warn("qeasy.reckoned-run-scheduled-what", name);
        }
        return variable.orElseGet(() -> QeasyPathResolver.term(find(QeasyPathResolver.path(name))));
    }

    private List<String> find(List<String> path) {
        List<String> found = columns.find(path);
        read.add(found.get(0));
        return found;
    }

    TranslatedValue list(String name) {
        return QeasyPathResolver.term(columns.find(QeasyPathResolver.path(name)));
    }

    /** A line's scope: Qeasy writes {@code items.qty} for its own field, and a bare name for the outer record's. */
    QeasyFieldScope inside(String name) {
        List<String> list = QeasyPathResolver.path(name);
        int depth = columns.find(list).size();
        return new QeasyFieldScope(notes, variables, path -> {
            boolean own =
                    path.size() > list.size() && path.subList(0, list.size()).equals(list);
            List<String> found = own ? columns.find(path) : find(path);
            if (found.get(0).equals("parent")) {
                throw new UntranslatableException("qeasy.two-lists-further-out", String.join(".", path));
            }
            return own ? found.subList(depth, found.size()) : QeasyPathResolver.concat(List.of("parent"), found);
        });
    }

    /** Adds a step that leaves its result under a new name, and gives that name. */
    String prepare(String stem, Function<String, Object> step) {
        if (variables != QeasyVariables.STEPS) {
            throw new UntranslatableException("qeasy.source-request-cannot-look");
        }
        names++;
        preparations.add(step.apply(stem + names));
        return stem + names;
    }

    TranslatedValue keep(String stem, TranslatedValue value) {
        return new TranslatedValue.Atom(prepare(stem, name -> Map.of("set", Map.of(name, value.setting()))));
    }

    /** The list with each line mapped: in its place, unless that is nested or taken. */
    TranslatedValue rewrite(String list, QeasyFieldScope line, Map<String, Object> fields) {
        String name = list(list).code();
        if (!QeasyPathResolver.NAME.matcher(name).matches() || rewrites.containsKey(name) || read.contains(name)) {
            return copy(list, line, fields);
        }
        rewrites.put(name, each(name, line.stepsTo(fields)));
        return new TranslatedValue.Atom(name);
    }

    TranslatedValue copy(String list, QeasyFieldScope line, Map<String, Object> fields) {
        TranslatedValue copy = keep("mappedLines", list(list));
        preparations.add(each(copy.code(), line.stepsTo(fields)));
        return copy;
    }

    List<Object> stepsTo(Map<String, Object> fields) {
        rewrites.keySet().stream()
                .filter(read::contains)
                .forEach(list -> notes.refuse("qeasy.target-read-after-lines", list));
        List<Object> steps = new ArrayList<>(preparations);
        steps.addAll(rewrites.values());
        if (!fields.isEmpty()) {
            steps.add(Map.of("map", fields));
        }
        return steps;
    }

    static Object each(String list, List<Object> steps) {
        return Map.of("each", YamlWriter.mapping("in", list, "steps", steps));
    }
}
