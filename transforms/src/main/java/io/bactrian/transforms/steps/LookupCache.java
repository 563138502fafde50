package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.FileLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One run's look-ups. Each key is asked for once, misses too, and many keys go in one call. */
public final class LookupCache {
    private static final int KEYS_IN_A_CALL = 500;

    /** Of all look-ups together. Each key counts as one too. */
    private static final int FIELDS_REMEMBERED = 200_000;

    private final Consumer<Runnable> caller;
    private BiConsumer<FileLocation, StepRecord> mappingListener = (map, record) -> {};
    private final Map<LookupSource, Map<List<String>, List<Row>>> caches = new HashMap<>();
    private final Map<String, List<Row>> standIns = new HashMap<>();
    private final Map<String, FileLocation> emptyTables = new HashMap<>();
    private long remembered;

    /** @param caller runs a call, and may run it again if it fails */
    public LookupCache(Consumer<Runnable> caller) {
        this.caller = caller;
    }

    /** For a test: the look-up of this name finds these rows, and calls nobody. */
    public void useRows(String name, List<Row> rows) {
        standIns.put(name, rows);
    }

    Optional<List<Row>> useRows(String name) {
        return Optional.ofNullable(standIns.get(name));
    }

    Map<List<String>, List<Row>> find(LookupSource lookupSource, Set<List<String>> keys) {
        Map<List<String>, List<Row>> cache = caches.computeIfAbsent(lookupSource, any -> new HashMap<>());
        if (remembered > FIELDS_REMEMBERED) {
            caches.values().forEach(Map::clear);
            remembered = 0;
        }
        List<List<String>> unknown =
                keys.stream().filter(key -> !cache.containsKey(key)).toList();
        for (List<List<String>> some : Batches.of(unknown, KEYS_IN_A_CALL)) {
            caller.accept(() -> {
                Map<List<String>, List<Row>> found = lookupSource.find(some);
                for (List<String> key : some) {
                    List<Row> rows = found.getOrDefault(key, List.of());
                    cache.put(key, rows);
                    remembered += 1
                            + rows.stream().mapToInt(row -> row.fields().size()).sum();
                }
            });
        }
        return cache;
    }

    /** The look-ups with {@code missing: empty} that have found no rows at all, by their {@code as}. */
    public Map<String, FileLocation> emptyTables() {
        return emptyTables;
    }

    /** For the editor: has it shown each record that reaches a {@code map}, with where that stands. */
    public void showMappedTo(BiConsumer<FileLocation, StepRecord> other) {
        mappingListener = other;
    }

    BiConsumer<FileLocation, StepRecord> mappingListener() {
        return mappingListener;
    }

    /** Any other question to an outside system, tried again as a look-up is. */
    public void call(Runnable question) {
        caller.accept(question);
    }

    public void release() {
        caches.keySet().forEach(LookupSource::release);
    }
}
