package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.LastRead;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pushed record may hold only the fields that have changed. The steps then see the rest as they last were, and a
 * table is sent only what it has not had.
 */
final class PartialRecords {

    /**
     * What is known of a record, as far as this load has been read.
     *
     * @param unsent the fields that the target has yet to get
     * @param versions for each field, the version that last gave it
     */
    private record Known(Row sent, Row unsent, Optional<String> newest, Map<String, String> versions) {
        static Known of(TrackedRecord record) {
            Copy copy = Copy.of(record.copy());
            return new Known(
                    Row.of(copy.source()),
                    record.letter().map(letter -> Row.fromJson(letter.source())).orElseGet(() -> Row.of(copy.unsent())),
                    record.sighting().flatMap(LastRead::version),
                    new HashMap<>(Objects.requireNonNullElse(copy.versions(), Map.of())));
        }

        Row latest() {
            Row all = Row.of(sent.fields());
            all.fields().putAll(unsent.fields());
            return all;
        }
    }

    private final Desk desk;
    private final Mapper mapper;
    private final Map<String, Known> known = new HashMap<>();

    PartialRecords(Desk desk, Mapper mapper) {
        this.desk = desk;
        this.mapper = mapper;
    }

    private boolean applies() {
        return desk.scenario().input().sendsPartialRecords()
                && !desk.scenario().isParts()
                && !desk.scenario().isKeyless()
                && desk.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
    }

    List<Mapped> complete(List<Mapped> mapped, Map<String, TrackedRecord> records) {
        if (!applies()) {
            return mapped;
        }
        List<Arrival> arrivals = mapped.stream().map(Mapped::source).toList();
        List<Arrival> news = new ArrayList<>();
        List<Arrival> whole = new ArrayList<>();
        for (int index = 0; index < arrivals.size(); index++) {
            Mapped own = mapped.get(index);
            Known before = known.computeIfAbsent(own.sourceKey(), key -> Known.of(requireNonNull(records.get(key))));
            boolean late = isOlder(own, before.newest);
            Optional<Arrival> fresh =
                    late ? notOvertaken(arrivals.get(index), own, before) : Optional.of(arrivals.get(index));
            Arrival arrival = over(before.unsent.fields(), fresh.orElse(arrivals.get(index)));
            if (fresh.isPresent()) {
                noteVersions(arrivals.get(index), own, before);
                known.put(
                        own.sourceKey(),
                        new Known(
                                before.sent,
                                arrival.source(),
                                late ? before.newest : own.version().or(before::newest),
                                before.versions));
            }
            news.add(arrival);
            whole.add(over(before.sent.fields(), arrival));
        }
        List<Mapped> ofNews = news.equals(arrivals) ? mapped : mapper.map(news, desk.scheduled());
        List<Mapped> ofWhole = whole.equals(news) ? ofNews : mapper.map(whole, desk.scheduled());
        return IntStream.range(0, whole.size())
                .mapToObj(index -> narrow(ofWhole.get(index), ofNews.get(index))
                        .keyed(mapped.get(index).sourceKey()))
                .toList();
    }

    private void noteVersions(Arrival call, Mapped own, Known before) {
        own.version().ifPresent(version -> {
            for (String field : call.source().fields().keySet()) {
                before.versions.merge(field, version, (old, next) -> isOlder(own, Optional.of(old)) ? old : next);
            }
        });
    }

    /** A late call, with the newest values for the fields that newer calls have given. Nothing if that is all of them. */
    private Optional<Arrival> notOvertaken(Arrival late, Mapped own, Known before) {
        Row latest = before.latest();
        Row merged = Row.of(late.source().fields());
        merged.fields()
                .replaceAll((field, value) -> latest.fields().containsKey(field)
                                && isOlder(
                                        own,
                                        Optional.ofNullable(before.versions.get(field))
                                                .or(before::newest))
                        ? latest.fields().get(field)
                        : value);
        return Optional.of(Arrival.of(merged, late.letter(), late.identity(), false))
                .filter(any -> !latest.fields().isEmpty()
                        && !latest.fields()
                                .entrySet()
                                .containsAll(merged.fields().entrySet()));
    }

    /** A call that causes no write may bring fields that a later one needs. */
    void remember(Parcel parcel) {
        if (!applies()) {
            return;
        }
        TrackedRecord record = parcel.record();
        Map<String, String> versions = requireNonNull(known.get(record.sourceKey())).versions;
        if (!versions.isEmpty()) {
            record.apply(new RecordEvent.SnapshotTaken(
                    Copy.of(record.copy()).withVersions(versions).toJson()));
        }
        boolean unsent = parcel.mapped().verdict() instanceof Mapped.Filtered
                || parcel.mapped().verdict() instanceof Mapped.Pieces
                || parcel.mapped()
                        .send()
                        .filter(send -> parcel.record().holding().digest().equals(Optional.of(send.digest())))
                        .isPresent();
        if (unsent) {
            record.apply(new RecordEvent.SnapshotTaken(
                    Copy.of(record.copy()).noting(parcel.arrival().source()).toJson()));
        }
    }

    private boolean isOlder(Mapped record, Optional<String> than) {
        return record.version().isPresent()
                && than.isPresent()
                && Versions.isOlder(
                        record.version().get(), than.get(), desk.scenario().zone());
    }

    private static Arrival over(Map<String, @Nullable Object> earlier, Arrival arrival) {
        if (arrival.source().fields().keySet().containsAll(earlier.keySet())) {
            return arrival;
        }
        Row merged = Row.of(earlier);
        merged.fields().putAll(arrival.source().fields());
        return Arrival.of(merged, arrival.letter(), arrival.identity(), false);
    }

    /** A field that only the earlier calls give is left as it is in the target, where a person may have changed it. */
    private Mapped narrow(Mapped whole, Mapped news) {
        if (whole.send().isEmpty()
                || news.send().isEmpty()
                || !desk.spec().has(TargetSpec.Feature.KEEPS_ABSENT_FIELDS)
                || !whole.targetKey().equals(news.targetKey())) {
            return whole;
        }
        Row row = Row.of(whole.send().get().row().fields());
        row.fields()
                .entrySet()
                .removeIf(field -> !(field.getValue() instanceof List)
                        && !news.send().get().row().fields().containsKey(field.getKey()));
        return whole.judged(
                new Mapped.Send(row, row.toJson(), whole.send().get().digest()));
    }
}
