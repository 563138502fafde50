package io.bactrian.routes.process;

import io.bactrian.routes.aggregate.AggregatingPipeline;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.read.ReadCompletion;
import io.bactrian.routes.read.SourceRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Turns a page of source records into the records that the first target is to get. Runs, previews and tests all use it. */
public interface Pipeline {
    /**
     * @param sent the context of what is sent
     * @param hasOtherResult whether the first target was to get, or has had, something else for a record in this run
     */
    static Pipeline of(TargetContext context, TargetContext sent, Predicate<PendingWrite> hasOtherResult) {
        SimplePipeline last = new SimplePipeline(sent, hasOtherResult);
        return context.scenario().reshaping().isPresent() ? new AggregatingPipeline(context, sent, last) : last;
    }

    /** Runs the steps up to any group, and gives each record its key. */
    List<MappedRecord> map(List<SourceRecord> page, Deduplicator.PagePosition place);

    List<PendingWrite> deduplicate(List<MappedRecord> page);

    /**
     * Begins a round of writes. A page takes one, unless it completes groups, which then leave a few at a time.
     *
     * @param news none after a page's first round
     */
    default List<PendingWrite> aggregate(List<PendingWrite> news, Supplier<ReadCompletion> completion) {
        return news;
    }

    /** @return whether there is another round to do */
    boolean endRound();

    /** Source records to be parked for what became of their parts. */
    default List<Rejection> takeRejections() {
        return List.of();
    }

    /** For a preview: each row that the last round's groups gave, with its pieces. */
    default List<MappedRecord> lastGroups() {
        return List.of();
    }

    /** The first key that the source gave to records of different content. */
    Optional<String> sharedKey();

    /** In the order that records meet them. */
    List<RecordMapper> mappers();
}
