package io.bactrian.routes.write;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.routes.process.TargetContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Maps the records that one target of a list has accepted for the target that follows it. */
public final class LaterTargetMapper {
    private final TargetContext context;
    private final RecordMapper mapper;

    public LaterTargetMapper(TargetContext context) {
        this.context = context;
        this.mapper = RecordMapper.of(context);
    }

    public List<PendingWrite> map(List<AcceptedRecord> coming) {
        List<MappedRecord> mapped = mapper.map(coming.stream()
                .map(from -> new RecordMapper.Input(
                        from.write().input(),
                        Instant.ofEpochMilli(from.targetResult().scheduled()),
                        from.targetResult().result()))
                .toList());
        List<String> keys =
                coming.stream().map(from -> from.write().whole().sourceKey()).toList();
        Map<String, TrackedRecord> records = context.store().load(context.targetIndex(), keys);
        LedgerChanges changes = new LedgerChanges();
        List<PendingWrite> writes = new ArrayList<>();
        for (int index = 0; index < coming.size(); index++) {
            AcceptedRecord from = coming.get(index);
            TrackedRecord record = requireNonNull(records.get(keys.get(index)));
            MappedRecord keyed = mapped.get(index).keyed(record.sourceKey());
            // A target that only adds records gets one for each acceptance by the target before.

            if (context.spec().keying() == TargetSpec.Keying.NONE) {
                keyed = keyed.digested(from.targetResult().id());
            }
            PendingWrite write =
                    new PendingWrite(context, record, from.write().whole(), keyed, record.lastRead(), from.delivered());
            mapper.count(write);
            write.markRead(changes);
            writes.add(write);
        }
        context.store().commitSoon(changes);
        return writes;
    }

    public RecordMapper mapper() {
        return mapper;
    }
}
