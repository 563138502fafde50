package io.bactrian.routes.read;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeadLetterCauses;
import io.bactrian.ledger.DeadLetterStore;
import io.bactrian.transforms.data.Batches;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** Reads dead letters, for a replay. */
public final class DeadLetterReader implements RecordReader {
    private static final int PAGE = 500;

    /** The next letters after an id, oldest first. */
    private final LongFunction<List<DeadLetter>> pages;

    private final Predicate<DeadLetter> wanted;
    private long lastId;
    private boolean done;

    private DeadLetterReader(LongFunction<List<DeadLetter>> pages, Predicate<DeadLetter> wanted) {
        this.pages = pages;
        this.wanted = wanted;
    }

    public static DeadLetterReader due(DeadLetterStore letters, String scenario, Instant now) {
        return new DeadLetterReader(id -> letters.due(scenario, now, id, PAGE), letter -> true);
    }

    public static DeadLetterReader allButHeld(DeadLetterStore letters, String scenario) {
        return new DeadLetterReader(id -> letters.open(Optional.of(scenario), id, PAGE), letter -> !letter.held());
    }

    /** Those that the brake held in an earlier run, and that this one has not read again. */
    public static DeadLetterReader braked(DeadLetterCauses causes, String scenario, long run) {
        return new DeadLetterReader(
                id -> causes.letters(scenario, DeadLetterCauses.BRAKE, id, PAGE),
                letter -> !letter.held() && letter.readIn() < run);
    }

    /** They are read again here, under the lock, in case a run has superseded one meanwhile. */
    public static DeadLetterReader chosen(DeadLetterStore letters, String scenario, Set<Long> ids) {
        NavigableSet<Long> inOrder = new TreeSet<>(ids);
        return new DeadLetterReader(
                after -> Batches.firstOf(
                        inOrder.tailSet(after, false).stream()
                                .limit(PAGE)
                                .flatMap(id -> letters.find(id).stream())
                                .iterator(),
                        letter -> letter.source().length()),
                letter -> letter.closedAs().isEmpty() && letter.scenario().equals(scenario));
    }

    @Override
    public boolean hasMore() {
        return !done;
    }

    @Override
    public RecordPage fetch() {
        List<DeadLetter> letters = pages.apply(lastId);
        long characters =
                letters.stream().mapToLong(letter -> letter.source().length()).sum();
        done = letters.size() < PAGE && characters < Batches.MOST_CHARACTERS;
        letters.forEach(letter -> lastId = letter.id());
        return new RecordPage(
                letters.stream().filter(wanted).map(SourceRecord::replayed).toList(), true, true);
    }

    @Override
    public ReadCompletion completion() {
        return done ? ReadCompletion.Plain.REPLAY : ReadCompletion.Plain.NOTHING;
    }

    @Override
    public void checkpoint() {
        // Each letter is closed, or parked again, with its own outcome.
    }
}
