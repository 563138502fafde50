package io.bactrian.app.importer;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a path in one of Qeasy's rows is found in the record, at some point in the steps. */
interface QeasyPathResolver {
    Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    /** Bare, these would mean something other than a field. */
    Set<String> RESERVED = Set.of(
            "env", "run", "window", "page", "request", "result", "record", "records", "true", "false", "null", "not");

    /** @throws UntranslatableException if the record does not have it */
    List<String> find(List<String> path);

    static List<String> path(String dotted) {
        return List.of(dotted.strip().split("\\.", -1));
    }

    static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static TranslatedValue term(List<String> path) {
        String first = path.get(0);
        boolean bare = NAME.matcher(first).matches() && !RESERVED.contains(first);
        StringBuilder code =
                new StringBuilder(bare ? first : "record[" + new TranslatedValue.Constant(first).code() + "]");
        for (String name : path.subList(1, path.size())) {
            code.append(
                    NAME.matcher(name).matches()
                            ? "." + name
                            : "[" + (name.matches("\\d+") ? name : new TranslatedValue.Constant(name).code()) + "]");
        }
        return new TranslatedValue.Atom(code.toString());
    }
}
