package io.bactrian.routes.delivery;

import io.bactrian.transforms.data.Chunks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds one target's records until a batch is full, and its rejections until they are parked. */
final class WriteQueue {
    private final Desk desk;
    private final Brake brake;
    private final Map<String, Parcel> waiting = new LinkedHashMap<>();
    private final List<Rejection> rejected = new ArrayList<>();

    WriteQueue(Desk desk) {
        this.desk = desk;
        this.brake = new Brake(desk);
    }

    void add(Parcel parcel) {
        waiting.put(parcel.record().sourceKey(), parcel);
    }

    void remove(Parcel parcel) {
        waiting.remove(parcel.record().sourceKey());
    }

    void reject(Rejection rejection) {
        remove(rejection.parcel());
        rejected.add(rejection);
    }

    /** Whether something else waits for this record, or else is in the target. */
    boolean hasOtherResult(Parcel parcel) {
        return !parcel.isWithdrawal()
                && Optional.ofNullable(waiting.get(parcel.record().sourceKey()))
                        .map(other -> other.content().digest())
                        .or(parcel.record().holding()::digest)
                        .filter(digest -> !digest.equals(parcel.content().digest()))
                        .isPresent();
    }

    private List<Parcel> withdrawals() {
        return waiting.values().stream().filter(Parcel::isWithdrawal).toList();
    }

    /** The records that the steps, the keys or the brake refused since this was last asked. */
    List<Rejection> takeRejections() {
        brake.hold(withdrawals()).forEach(this::reject);
        List<Rejection> taken = List.copyOf(rejected);
        rejected.clear();
        return taken;
    }

    /**
     * The batches that are due, dealt out among as many lanes as the target allows. No key is in two of them.
     *
     * @param all whether to send batches that do not fill every lane. Only the first target may wait for the next page
     */
    List<List<List<Parcel>>> takePartitions(boolean all) {
        List<Parcel> writes = waiting.values().stream()
                .filter(parcel -> !parcel.isWithdrawal())
                .toList();
        boolean mayWait = !all && desk.leg() == 0 && !desk.scenario().isParts();
        // The brake counts a window's withdrawals before any is sent.
        List<Parcel> withdrawals = mayWait && brake.isOn() ? List.of() : withdrawals();
        brake.noteSent(withdrawals);
        // Withdrawals go first and with nothing beside them, since they may free a key for what follows.
        int lanes = withdrawals.isEmpty() ? desk.spec().concurrency() : 1;
        int size = desk.spec().batchSize();
        List<Parcel> rest = writes.subList(writes.size() - writes.size() % (size * lanes), writes.size());
        int held =
                mayWait && rest.stream().mapToLong(Parcel::characters).sum() < Chunks.MOST_CHARACTERS ? rest.size() : 0;
        List<List<Parcel>> batches = Stream.of(withdrawals, writes.subList(0, writes.size() - held))
                .flatMap(parcels -> Chunks.of(parcels, size, Parcel::characters).stream())
                .toList();
        batches.forEach(batch -> batch.forEach(this::remove));
        return List.copyOf(IntStream.range(0, batches.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> index % lanes, Collectors.mapping(batches::get, Collectors.toList())))
                .values());
    }
}
