package io.bactrian.routes.write;

import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.data.Batches;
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
    private final TargetContext context;
    private final WithdrawalBrake brake;
    private final Map<String, PendingWrite> waiting = new LinkedHashMap<>();
    private final List<Rejection> rejected = new ArrayList<>();

    WriteQueue(TargetContext context) {
        this.context = context;
        this.brake = new WithdrawalBrake(context);
    }

    void add(PendingWrite write) {
        waiting.put(write.sourceKey(), write);
    }

    void remove(PendingWrite write) {
        waiting.remove(write.sourceKey());
    }

    void reject(Rejection rejection) {
        remove(rejection.write());
        rejected.add(rejection);
    }

    /** Whether something else waits for this record, or else is in the target. */
    boolean hasOtherResult(PendingWrite write) {
        return !write.isWithdrawal()
                && Optional.ofNullable(waiting.get(write.sourceKey()))
                        .map(other -> other.content().digest())
                        .or(write.targetState()::digest)
                        .filter(digest -> !digest.equals(write.content().digest()))
                        .isPresent();
    }

    private List<PendingWrite> withdrawals() {
        return waiting.values().stream().filter(PendingWrite::isWithdrawal).toList();
    }

    /** The records that the steps, the keys or the brake refused since this was last asked. */
    List<Rejection> takeRejections() {
        brake.hold(withdrawals()).forEach(this::reject);
        List<Rejection> taken = List.copyOf(rejected);
        rejected.clear();
        return taken;
    }

    /**
     * The batches that are due, dealt out among as many partitions as the target allows. No key is in two of them.
     *
     * @param all whether to send batches that do not fill every partition. Only the first target may wait for the next page
     */
    List<List<List<PendingWrite>>> takePartitions(boolean all) {
        List<PendingWrite> writes =
                waiting.values().stream().filter(write -> !write.isWithdrawal()).toList();
        boolean mayWait =
                !all && context.targetIndex() == 0 && !context.scenario().isParts();
        // The brake counts a window's withdrawals before any is sent.
        List<PendingWrite> withdrawals = mayWait && brake.isOn() ? List.of() : withdrawals();
        brake.noteSent(withdrawals);
        // Withdrawals go first and with nothing beside them, since they may free a key for what follows.
        int partitions = withdrawals.isEmpty() ? context.spec().concurrency() : 1;
        int size = context.spec().batchSize();
        List<PendingWrite> rest = writes.subList(writes.size() - writes.size() % (size * partitions), writes.size());
        int held = mayWait && rest.stream().mapToLong(PendingWrite::characters).sum() < Batches.MOST_CHARACTERS
                ? rest.size()
                : 0;
        List<List<PendingWrite>> batches = Stream.of(withdrawals, writes.subList(0, writes.size() - held))
                .flatMap(kind -> Batches.of(kind, size, PendingWrite::characters).stream())
                .toList();
        batches.forEach(batch -> batch.forEach(this::remove));
        return List.copyOf(IntStream.range(0, batches.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> index % partitions, Collectors.mapping(batches::get, Collectors.toList())))
                .values());
    }
}
