package io.bactrian.app.importer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code beatFlat}: splits a list, then rebuilds the columns of Qeasy's flat row that the job reads. */
final class FlatteningTranslator implements QeasyPathResolver {
    private final String list;
    private final Map<String, Object> row = new LinkedHashMap<>();

    FlatteningTranslator(String list) {
        this.list = list;
    }

    @Override
    public List<String> find(List<String> path) {
        String name = path.get(0);
        if (name.equals(list)) {
            throw new UntranslatableException("qeasy.flattened-fields-called-name", list, list);
        }
        List<String> column =
                name.startsWith(list + "_") ? List.of(name.substring(list.length() + 1)) : List.of("parent", name);
        row.put(name, QeasyPathResolver.term(column).setting());
        return path;
    }

    /** Complete only once all else is translated. */
    List<Object> steps() {
        return row.isEmpty() ? List.of(Map.of("split", list)) : List.of(Map.of("split", list), Map.of("map", row));
    }
}
