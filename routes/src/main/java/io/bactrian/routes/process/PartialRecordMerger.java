package io.bactrian.routes.process;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pushed record may hold only the fields that have changed. The steps then see the rest as they last were, and a
 * table is sent only what it has not had.
 */
final class PartialRecordMerger {

    /**
     * What is known of a record, as far as this load has been read.
     *
     * @param unsent the fields that the target has yet to get
     * @param versions for each field, the version that last gave it
     */
    private record Known(Row sent, Row unsent, Optional<String> newest, Map<String, String> versions) {
        static Known of(TrackedRecord record) {
            RecordSnapshot copy = RecordSnapshot.of(record.snapshot());
            return new Known(
                    Row.of(copy.source()),
                    record.letter().map(letter -> Row.fromJson(letter.source())).orElseGet(() -> Row.of(copy.unsent())),
                    record.lastRead().flatMap(RecordLastRead::version),
                    new HashMap<>(Objects.requireNonNullElse(copy.versions(), Map.of())));
        }

        Row latest() {
            Row all = Row.of(sent.fields());
            all.fields().putAll(unsent.fields());
            return all;
        }
    }

    private final TargetContext context;
    private final RecordMapper mapper;
    private final Map<String, Known> known = new HashMap<>();

    PartialRecordMerger(TargetContext context, RecordMapper mapper) {
        this.context = context;
        this.mapper = mapper;
    }

    private boolean applies() {
        return context.scenario().input().sendsPartialRecords()
                && !context.scenario().isParts()
                && !context.scenario().isKeyless()
                && context.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
    }

    List<MappedRecord> complete(List<MappedRecord> mapped, Map<String, TrackedRecord> records) {
        if (!applies()) {
            return mapped;
        }
        List<SourceRecord> inputs = mapped.stream().map(MappedRecord::source).toList();
        List<SourceRecord> news = new ArrayList<>();
        List<SourceRecord> whole = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            MappedRecord own = mapped.get(index);
            Known before = known.computeIfAbsent(own.sourceKey(), key -> Known.of(requireNonNull(records.get(key))));
            SourceRecord call = speltAsBefore(inputs.get(index), before);
            boolean late = isOlder(own, before.newest);
            Optional<SourceRecord> fresh = late ? notOvertaken(call, own, before) : Optional.of(call);
            SourceRecord input = over(before.unsent.fields(), fresh.orElse(call));
            if (fresh.isPresent()) {
                noteVersions(call, own, before);
                Optional<String> newest = late ? before.newest : own.version().or(before::newest);
                known.put(own.sourceKey(), new Known(before.sent, input.source(), newest, before.versions));
            }
            news.add(input);
            whole.add(over(before.sent.fields(), input));
        }
        List<MappedRecord> ofNews = news.equals(inputs) ? mapped : mapper.map(news, context.scheduled());
        List<MappedRecord> ofWhole = whole.equals(news) ? ofNews : mapper.map(whole, context.scheduled());
        return IntStream.range(0, whole.size())
                .mapToObj(index -> narrow(ofWhole.get(index), ofNews.get(index))
                        .keyed(mapped.get(index).sourceKey()))
                .toList();
    }

    /** To a table, names that differ only in letter case are one column. One that a step reads keeps its spelling. */
    private SourceRecord speltAsBefore(SourceRecord call, Known before) {
        Map<String, @Nullable Object> earlier = before.latest().fields();
        Map<String, @Nullable Object> given = call.source().fields();
        if (!context.targetKeepsContent()
                || context.scenario().steps().fixesFields()
                || earlier.isEmpty()
                || earlier.keySet().containsAll(given.keySet())) {
            return call;
        }
        Row row = Row.of(Map.of());
        given.forEach((name, value) -> row.fields()
                .put(
                        Values.spelling(earlier, name)
                                .filter(old -> !given.containsKey(old))
                                .filter(any ->
                                        context.scenario().steps().fieldsRead().noneMatch(name::equals))
                                .orElse(name),
                        value));
        return SourceRecord.of(row, call.letter(), call.identity(), false);
    }

    private void noteVersions(SourceRecord call, MappedRecord own, Known before) {
        own.version().ifPresent(version -> {
            for (String field : call.source().fields().keySet()) {
                before.versions.merge(field, version, (old, next) -> isOlder(own, Optional.of(old)) ? old : next);
            }
        });
    }

    /** A late call, with the newest values for the fields that newer calls have given. Nothing if that is all of them. */
    private Optional<SourceRecord> notOvertaken(SourceRecord late, MappedRecord own, Known before) {
        Map<String, @Nullable Object> latest = before.latest().fields();
        Row merged = Row.of(late.source().fields());
        merged.fields().replaceAll((field, value) -> {
            Optional<String> given =
                    Optional.ofNullable(before.versions.get(field)).or(before::newest);
            return latest.containsKey(field) && isOlder(own, given) ? latest.get(field) : value;
        });
        return Optional.of(SourceRecord.of(merged, late.letter(), late.identity(), false))
                .filter(any -> !latest.isEmpty()
                        && !latest.entrySet().containsAll(merged.fields().entrySet()));
    }

    /** A call that causes no write may bring fields that a later one needs. */
    void remember(PendingWrite write) {
        if (!applies()) {
            return;
        }
        TrackedRecord record = write.record();
        Map<String, String> versions = requireNonNull(known.get(record.sourceKey())).versions;
        if (!versions.isEmpty()) {
            record.apply(new RecordTransition.SnapshotTaken(
                    RecordSnapshot.of(record.snapshot()).withVersions(versions).toJson()));
        }
        MappedRecord.Verdict verdict = write.mapped().verdict();
        boolean unsent = verdict instanceof MappedRecord.Filtered
                || verdict instanceof MappedRecord.Pieces
                || (verdict instanceof MappedRecord.Send send
                        && write.targetState().digest().equals(Optional.of(send.digest())));
        if (unsent) {
            record.apply(new RecordTransition.SnapshotTaken(RecordSnapshot.of(record.snapshot())
                    .noting(write.input().source())
                    .toJson()));
        }
    }

    private boolean isOlder(MappedRecord record, Optional<String> than) {
        return record.version().isPresent()
                && than.isPresent()
                && VersionOrder.isOlder(
                        record.version().get(), than.get(), context.scenario().zone());
    }

    private static SourceRecord over(Map<String, @Nullable Object> earlier, SourceRecord input) {
        if (input.source().fields().keySet().containsAll(earlier.keySet())) {
            return input;
        }
        Row merged = Row.of(earlier);
        merged.fields().putAll(input.source().fields());
        return SourceRecord.of(merged, input.letter(), input.identity(), false);
    }

    /** A field that only the earlier calls give is left as it is in the target, where a person may have changed it. */
    private MappedRecord narrow(MappedRecord whole, MappedRecord news) {
        if (!(whole.verdict() instanceof MappedRecord.Send all)
                || !(news.verdict() instanceof MappedRecord.Send changed)
                || !context.has(TargetSpec.Feature.KEEPS_ABSENT_FIELDS)
                || !whole.targetKey().equals(news.targetKey())) {
            return whole;
        }
        Set<String> given = changed.row().fields().keySet();
        Row row = Row.of(all.row().fields());
        row.fields()
                .entrySet()
                .removeIf(field -> !(field.getValue() instanceof List) && !given.contains(field.getKey()));
        return whole.judged(new MappedRecord.Send(row, row.toJson(), all.digest()));
    }
}
