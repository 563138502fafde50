package io.bactrian.routes.lookup;

import io.bactrian.ledger.Deliveries;
import io.bactrian.routes.delivery.Copy;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.Finder;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks among what a scenario has delivered: by the ledger's keys if a matched field is one, and else by an index. */
public final class DeliveredFinder implements Finder {
    public static final Section SETTINGS = Finder.SETTINGS.needs("scenario");

    /**
     * What the file of the scenario that is looked in says.
     *
     * @param isKey whether a field is its source key or its target key
     * @param isBulk whether the ledger may lack copies of its records
     */
    public record Leader(Predicate<String> isKey, boolean isBulk, boolean replaces, UnaryOperator<Copy> inProjectZone) {
        /** For a file that has a fault just now. */
        public static final Leader UNKNOWN = new Leader(name -> false, true, false, copy -> copy);
    }

    private final Settings reference;
    private final Question question;
    private final Supplier<Deliveries> ledger;
    private final Supplier<Leader> loader;
    private final RowIndex index;
    private @Nullable Leader leader;

    public DeliveredFinder(
            Settings reference, Question question, Supplier<Deliveries> ledger, Supplier<Leader> loader) {
        this.reference = reference;
        this.question = question;
        this.ledger = ledger;
        this.loader = loader;
        this.index = new RowIndex(
                question,
                action -> ledger.get()
                        .forEachPage(reference.text(), page -> rows(page).forEach(action)));
    }

    @Override
    public Map<List<String>, List<Row>> find(List<List<String>> keys) {
        if (leader().replaces()) {
            throw reference.error(Message.of("step.replaces-table-ledger-no", reference.text()));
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
                .filter(place -> leader().isKey().test(question.match().get(place))
                        && ledger.get().sample(reference.text()).stream()
                                .filter(record -> record.copy().isPresent())
                                .allMatch(record -> rows(List.of(record))
                                        .map(row -> question.keyOf(row).get(place))
                                        .allMatch(List.of(
                                                record.sourceKey(),
                                                record.targetKey().value())::contains)))
                .findFirst();
    }

    private Stream<Row> rows(List<Deliveries.Delivered> records) {
        if (leader().isBulk()
                && records.stream()
                        .anyMatch(record ->
                                record.digest().isPresent() && record.copy().isEmpty())) {
            throw reference.error(Message.of("step.delivered-some-rows-before", reference.text()));
        }
        return records.stream()
                .map(record -> Copy.of(record.copy()))
                .filter(copy -> !copy.source().isEmpty())
                .map(leader().inProjectZone())
                .map(Copy::merged);
    }

    private synchronized Leader leader() {
        if (leader == null) {
            leader = loader.get();
        }
        return leader;
    }

    @Override
    public void release() {
        index.release();
        synchronized (this) {
            leader = null;
        }
    }
}
