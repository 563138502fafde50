package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.TrackedRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Maps the records that one target of a list has accepted for the target that follows it. */
public final class LaterTargetMapper {
    private final Desk desk;
    private final Mapper mapper;

    public LaterTargetMapper(Desk desk) {
        this.desk = desk;
        this.mapper = Mapper.of(desk);
    }

    public List<Parcel> map(List<AcceptedRecord> coming) {
        List<Mapped> mapped = mapper.map(coming.stream()
                .map(from -> new Mapper.Input(
                        from.parcel().arrival(),
                        Instant.ofEpochMilli(from.handover().scheduled()),
                        from.handover().result()))
                .toList());
        Map<String, TrackedRecord> records = desk.log()
                .recall(
                        desk.leg(),
                        coming.stream()
                                .map(from -> from.parcel().whole().sourceKey())
                                .toList());
        Changes changes = new Changes();
        List<Parcel> parcels = new ArrayList<>();
        for (int index = 0; index < coming.size(); index++) {
            AcceptedRecord from = coming.get(index);
            TrackedRecord record =
                    requireNonNull(records.get(from.parcel().whole().sourceKey()));
            Mapped keyed = mapped.get(index).keyed(record.sourceKey());
            // A target that only adds records gets one for each acceptance by the target before, whatever else has
            // changed.
            Parcel parcel = new Parcel(
                    desk,
                    record,
                    from.parcel().whole(),
                    desk.spec().keying() == TargetSpec.Keying.NONE
                            ? keyed.digested(from.handover().id())
                            : keyed,
                    record.sighting(),
                    from.delivered());
            mapper.count(parcel);
            parcel.markRead(changes);
            parcels.add(parcel);
        }
        desk.log().commitSoon(changes);
        return parcels;
    }

    public Mapper mapper() {
        return mapper;
    }
}
