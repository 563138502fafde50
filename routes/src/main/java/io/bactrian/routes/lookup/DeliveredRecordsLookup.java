package io.bactrian.routes.lookup;

import io.bactrian.ledger.DeliveredRecords;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.LookupSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks among what a scenario has delivered: by the ledger's keys if a matched field is one, and else by an index. */
public final class DeliveredRecordsLookup implements LookupSource {
    public static final SettingsSchema SETTINGS = LookupSource.SETTINGS.needs("scenario");

    /**
     * What the file of the scenario that is looked in says.
     *
     * @param isKey whether a field is its source key or its target key
     * @param hasSteps whether its table may lack fields of the source
     */
    public record LookedUpScenario(
            Predicate<String> isKey,
            Optional<DeliveredTable> table,
            boolean hasSteps,
            boolean replaces,
            UnaryOperator<RecordSnapshot> inProjectZone) {
        /** For a file that has a fault just now. */
        public static final LookedUpScenario UNKNOWN =
                new LookedUpScenario(name -> false, Optional.empty(), true, false, copy -> copy);
    }

    /** A record whose mapped values are in the table, and not in the ledger. */
    private record PartlyKept(TargetKey key, RecordSnapshot kept) {}

    private final Settings reference;
    private final Question question;
    private final Supplier<DeliveredRecords> ledger;
    private final Supplier<LookedUpScenario> loader;
    private final LookupRowIndex index;
    private @Nullable LookedUpScenario lookedUp;

    public DeliveredRecordsLookup(
            Settings reference,
            Question question,
            Supplier<DeliveredRecords> ledger,
            Supplier<LookedUpScenario> loader) {
        this.reference = reference;
        this.question = question;
        this.ledger = ledger;
        this.loader = loader;
        this.index = new LookupRowIndex(
                question,
                action -> ledger.get()
                        .forEachPage(reference.text(), page -> rows(page).forEach(action)));
    }

    @Override
    public Map<List<String>, List<Row>> find(List<List<String>> keys) {
        if (lookedUp().replaces()) {
            throw reference.error("step.replaces-table-ledger-no", reference.text());
        }
        OptionalInt place = placeOfKey();
        if (place.isEmpty()) {
            return keys.stream().collect(Collectors.toMap(key -> key, index::get));
        }
        List<String> values =
                keys.stream().map(key -> key.get(place.getAsInt())).distinct().toList();
        return question.index(rows(ledger.get().keyed(reference.text(), values)));
    }

    /** A mapped field, or one of the target's reply, may hide the key's field. Some rows show whether it does. */
    private OptionalInt placeOfKey() {
        return IntStream.range(0, question.match().size())
                .filter(place -> lookedUp().isKey().test(question.match().get(place))
                        && ledger.get().sample(reference.text()).stream().allMatch(record -> hasKeyAt(place, record)))
                .findFirst();
    }

    private boolean hasKeyAt(int place, DeliveredRecords.Delivered record) {
        List<String> keys = List.of(record.sourceKey(), record.targetKey().value());
        return rows(List.of(record)).map(row -> question.keyOf(row).get(place)).allMatch(keys::contains);
    }

    private Stream<Row> rows(List<DeliveredRecords.Delivered> records) {
        Optional<DeliveredTable> table = lookedUp().table();
        if (table.isEmpty() && records.stream().anyMatch(DeliveredRecords.Delivered::snapshotLeftOut)) {
            throw reference.error("step.delivered-some-rows-before", reference.text());
        }
        List<RecordSnapshot> whole = new ArrayList<>();
        List<PartlyKept> lacking = new ArrayList<>();
        for (DeliveredRecords.Delivered record : records) {
            RecordSnapshot kept = RecordSnapshot.of(record.snapshot());
            if (table.isPresent() && kept.sent().isEmpty()) {
                lacking.add(new PartlyKept(record.targetKey(), kept));
            } else {
                whole.add(kept);
            }
        }
        return Stream.concat(
                        whole.stream(), lacking.isEmpty() ? Stream.empty() : fromTable(table.orElseThrow(), lacking))
                .filter(copy -> !copy.source().isEmpty())
                .map(lookedUp().inProjectZone())
                .map(RecordSnapshot::merged);
    }

    private Stream<RecordSnapshot> fromTable(DeliveredTable table, List<PartlyKept> lacking) {
        List<Optional<Row>> rows =
                table.rows(lacking.stream().map(PartlyKept::key).toList());
        boolean lacksSource =
                lacking.stream().anyMatch(record -> record.kept().source().isEmpty());
        List<String> matchedInTable = question.match().stream()
                .filter(field -> lacksSource
                        || rows.stream()
                                .flatMap(Optional::stream)
                                .anyMatch(row -> row.valueOf(field).isPresent()))
                .toList();
        if (!table.canMatchOn(matchedInTable)) {
            throw reference.error("step.table-cannot-match", reference.text());
        }
        return IntStream.range(0, rows.size())
                .boxed()
                .flatMap(index ->
                        rows.get(index).map(row -> completed(lacking.get(index).kept(), row)).stream());
    }

    private RecordSnapshot completed(RecordSnapshot kept, Row row) {
        boolean answers = !question.fields().isEmpty()
                && question.allNames().stream()
                        .allMatch(name -> Values.spelling(row.fields(), name.split("\\.", 2)[0])
                                .isPresent());
        if (kept.source().isEmpty() && lookedUp().hasSteps() && !answers) {
            throw reference.error("step.table-lacks-source-fields", reference.text());
        }
        row.fields().forEach((name, value) -> {
            if (value instanceof String text && isWanted(name) && mayHaveBeenStructure(text)) {
                throw reference.error("step.table-has-json-as-text", reference.text(), name);
            }
        });
        return new RecordSnapshot(
                kept.source().isEmpty() ? row.fields() : kept.newestSource().fields(),
                List.of(row.fields()),
                null,
                null,
                null);
    }

    /** A list or an object in a column of text cannot be told from a text that was sent so. */
    private static boolean mayHaveBeenStructure(String text) {
        try {
            return (text.startsWith("[") || text.startsWith("{")) && Json.read(text) != null;
        } catch (RecordException plainText) {
            return false;
        }
    }

    private boolean isWanted(String column) {
        return question.fields().isEmpty()
                || question.allNames().stream().anyMatch(name -> name.split("\\.", 2)[0].equalsIgnoreCase(column));
    }

    private synchronized LookedUpScenario lookedUp() {
        if (lookedUp == null) {
            lookedUp = loader.get();
        }
        return lookedUp;
    }

    @Override
    public void release() {
        index.release();
        synchronized (this) {
            if (lookedUp != null) {
                lookedUp.table().ifPresent(DeliveredTable::close);
            }
            lookedUp = null;
        }
    }
}
