package io.bactrian.app.qeasy;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What values can read in a record or in one of its lines, and the steps that must run before they do. */
final class Reach {
    private final Notes notes;
    private final Variables variables;
    private final Columns columns;
    private final List<Object> preparations = new ArrayList<>();
    /** These come last, since each one overwrites its list. */
    private final Map<String, Object> rewrites = new LinkedHashMap<>();

    private final Set<String> read = new HashSet<>();
    private int names;

    Reach(Notes notes, Variables variables, Columns columns) {
        this.notes = notes;
        this.variables = variables;
        this.columns = columns;
    }

    Notes notes() {
        return notes;
    }

    Term read(String name) {
        Optional<Term> variable = variables.find(name);
        if (variable.isPresent() && variables == Variables.STEPS) {
            notes.warn(Message.of("qeasy.reckoned-run-scheduled-what", name));
        }
        return variable.orElseGet(() -> Columns.term(find(Columns.path(name))));
    }

    private List<String> find(List<String> path) {
        List<String> found = columns.find(path);
        read.add(found.get(0));
        return found;
    }

    Term list(String name) {
        return Columns.term(columns.find(Columns.path(name)));
    }

    /** A line's reach: Qeasy writes {@code items.qty} for its own field, and a bare name for the outer record's. */
    Reach inside(String name) {
        List<String> list = Columns.path(name);
        int depth = columns.find(list).size();
        return new Reach(notes, variables, path -> {
            boolean own =
                    path.size() > list.size() && path.subList(0, list.size()).equals(list);
            List<String> found = own ? columns.find(path) : find(path);
            if (found.get(0).equals("parent")) {
                throw new Untranslatable(Message.of("qeasy.two-lists-further-out", String.join(".", path)));
            }
            return own ? found.subList(depth, found.size()) : Columns.concat(List.of("parent"), found);
        });
    }

    /** Adds a step that leaves its result under a new name, and gives that name. */
    String prepare(String stem, Function<String, Object> step) {
        if (variables != Variables.STEPS) {
            throw new Untranslatable(Message.of("qeasy.source-request-cannot-look"));
        }
        names++;
        preparations.add(step.apply(stem + names));
        return stem + names;
    }

    Term keep(String stem, Term value) {
        return new Term.Atom(prepare(stem, name -> Map.of("set", Map.of(name, value.setting()))));
    }

    /** The list with each line mapped: in its place, unless that is nested or taken. */
    Term rewrite(String list, Reach line, Map<String, Object> fields) {
        String name = list(list).code();
        if (!Columns.NAME.matcher(name).matches() || rewrites.containsKey(name) || read.contains(name)) {
            return copy(list, line, fields);
        }
        rewrites.put(name, each(name, line.stepsTo(fields)));
        return new Term.Atom(name);
    }

    Term copy(String list, Reach line, Map<String, Object> fields) {
        Term copy = keep("mappedLines", list(list));
        preparations.add(each(copy.code(), line.stepsTo(fields)));
        return copy;
    }

    List<Object> stepsTo(Map<String, Object> fields) {
        rewrites.keySet().stream()
                .filter(read::contains)
                .forEach(list -> notes.refuse(Message.of("qeasy.target-read-after-lines", list)));
        List<Object> steps = new ArrayList<>(preparations);
        steps.addAll(rewrites.values());
        if (!fields.isEmpty()) {
            steps.add(Map.of("map", fields));
        }
        return steps;
    }

    static Object each(String list, List<Object> steps) {
        return Map.of("each", YamlText.mapping("in", list, "steps", steps));
    }
}
