package io.bactrian.routes.process;

import io.bactrian.ledger.LedgerChanges;
import io.bactrian.routes.read.SourceRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The pipeline of records that are each sent as one. */
public final class SimplePipeline implements Pipeline {
    private final TargetContext context;
    private final RecordMapper mapper;
    private final Deduplicator deduplicator;

    public SimplePipeline(TargetContext context, Predicate<PendingWrite> hasOtherResult) {
        this.context = context;
        this.mapper = RecordMapper.of(context);
        this.deduplicator = new Deduplicator(context, mapper, hasOtherResult);
    }

    @Override
    public List<MappedRecord> map(List<SourceRecord> page, Deduplicator.PagePosition place) {
        return deduplicator.identify(mapper.map(page, context.scheduled()), place);
    }

    @Override
    public List<PendingWrite> deduplicate(List<MappedRecord> page) {
        return new DoubleBookingCheck(context).check(deduplicator.deduplicate(page));
    }

    @Override
    public boolean endRound() {
        context.store().commitInBackground(new LedgerChanges());
        return false;
    }

    @Override
    public Optional<String> sharedKey() {
        return deduplicator.sharedKey();
    }

    @Override
    public List<RecordMapper> mappers() {
        return List.of(mapper);
    }
}
