package io.bactrian.routes;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.routes.delivery.AcceptedRecord;
import io.bactrian.routes.delivery.Arrival;
import io.bactrian.routes.delivery.Batch;
import io.bactrian.routes.delivery.Desk;
import io.bactrian.routes.delivery.Door;
import io.bactrian.routes.delivery.LaterTargetMapper;
import io.bactrian.routes.delivery.Leg;
import io.bactrian.routes.delivery.Mapped;
import io.bactrian.routes.delivery.Mapper;
import io.bactrian.routes.delivery.Parcel;
import io.bactrian.routes.delivery.Parking;
import io.bactrian.routes.delivery.Register;
import io.bactrian.routes.delivery.Rejection;
import io.bactrian.routes.reading.Feed;
import io.bactrian.transforms.message.Message;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a scenario's process route. It keeps count of what it hands to other routes, so that a run in which an
 * interceptor has swallowed something fails before its checkpoint.
 */
final class PageProcessor {
    private final Door door;
    private final List<Leg> legs;
    private final List<LaterTargetMapper> laterTargets;
    private final Parking parking;
    private final Set<Object> handedOut =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    private @Nullable Feed feed;
    private Feed.Load load = new Feed.Load(List.of(), true, true);
    private int expected;
    private int leg;
    private boolean roundIsDue;

    /** @param sent the context of what is sent */
    PageProcessor(Desk desk, Desk sent) {
        this.legs = sent.forEachTarget().stream().map(Leg::new).toList();
        this.laterTargets =
                legs.stream().skip(1).map(Leg::desk).map(LaterTargetMapper::new).toList();
        this.door = Door.of(desk, sent, legs.get(0)::hasOtherResult);
        this.parking = new Parking(desk.log());
    }

    List<Arrival> begin(Feed reader, Feed.Load page) {
        feed = reader;
        load = page;
        roundIsDue = true;
        return passOn(page.arrivals());
    }

    List<Mapped> map(List<Arrival> records) {
        return passOn(door.map(
                whole(records),
                load.first() ? Register.Place.NEW_PASS : requireNonNull(feed).place()));
    }

    List<Parcel> deduplicate(List<Mapped> records) {
        List<Parcel> news = door.deduplicate(whole(records));
        requireNonNull(feed).admitted(records.stream().map(Mapped::sourceKey).toList());
        return passOn(news);
    }

    boolean hasRound() {
        return roundIsDue;
    }

    /** @param records after a page's first round, the body has no records that are news */
    List<Parcel> aggregate(List<Parcel> records) {
        leg = 0;
        return passOn(door.aggregate(expected == 0 ? List.of() : whole(records), requireNonNull(feed)::closing));
    }

    boolean hasTarget() {
        return leg < legs.size();
    }

    int leg() {
        return leg;
    }

    /** @return those that are refused; the others wait for their batch */
    List<Rejection> compare(List<Parcel> records) {
        legs.get(leg).compare(whole(records));
        return handOut(legs.get(leg).takeRejections());
    }

    boolean isConcurrent() {
        return legs.get(leg).desk().spec().concurrency() > 1;
    }

    List<List<Batch>> takePartitions() {
        List<List<Batch>> partitions = legs.get(leg).takePartitions(load.last());
        partitions.forEach(handedOut::addAll);
        return partitions;
    }

    void noteWritten(Batch batch) {
        handedOut.remove(batch);
    }

    /** @return what the next target is to get */
    List<Parcel> nextTarget() {
        requireAllBack();
        List<AcceptedRecord> accepted = legs.get(leg).takeAccepted();
        return passOn(++leg < legs.size() ? laterTargets.get(leg - 1).map(accepted) : List.of());
    }

    /** @return the source records whose parts have failed */
    List<Rejection> endRound() {
        roundIsDue = door.endRound();
        return handOut(door.takeRejections());
    }

    List<Rejection> handOut(List<Rejection> rejections) {
        handedOut.addAll(rejections);
        return rejections;
    }

    void park(List<Rejection> rejections) {
        parking.park(rejections);
        rejections.forEach(handedOut::remove);
    }

    /** Whether a page has been begun, and not finished. */
    boolean isBusy() {
        return roundIsDue;
    }

    void requireFinished() {
        requireAllBack();
        if (roundIsDue) {
            throw skipped();
        }
    }

    private void requireAllBack() {
        if (!handedOut.isEmpty()) {
            throw skipped();
        }
    }

    private <T> List<T> passOn(List<T> records) {
        expected = records.size();
        return records;
    }

    private <T> List<T> whole(List<T> records) {
        if (records.size() != expected) {
            throw skipped();
        }
        return records;
    }

    static FatalFailure skipped() {
        return new FatalFailure(Message.of("delivery.step-scenario-routes-skipped"));
    }

    /** In the order that records meet them. */
    List<Mapper> mappers() {
        return Stream.concat(door.mappers().stream(), laterTargets.stream().map(LaterTargetMapper::mapper))
                .toList();
    }

    Optional<String> sharedKey() {
        return door.sharedKey();
    }

    List<DeadLetter> someParked() {
        return parking.some();
    }

    List<String> someWithdrawn() {
        return legs.stream().flatMap(stage -> stage.someWithdrawn().stream()).toList();
    }
}
