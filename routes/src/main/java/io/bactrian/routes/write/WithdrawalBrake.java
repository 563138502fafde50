package io.bactrian.routes.write;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds the deletes and forbids that may be a slip, as dead letters, until a person confirms them. */
final class WithdrawalBrake {
    private static final Message UNEXPLAINED = Message.of("brake.dropped-now-no-change");

    private final TargetContext context;
    private final OptionalInt limit;

    /** Withdrawals that wait, and that changes in the source explain. */
    private final Set<PendingWrite> explained = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Those that were first held in this run, and so have been shown to nobody, although their letters are older. */
    private final Set<Long> unseenLetters = new HashSet<>();

    private int sent;
    private boolean tooMany;

    WithdrawalBrake(TargetContext context) {
        this.context = context;
        this.limit = context.output().brake();
    }

    /** @return those of the waiting withdrawals that may not be sent */
    List<Rejection> hold(List<PendingWrite> withdrawals) {
        if (limit.isEmpty()) {
            return List.of();
        }
        List<Rejection> held = new ArrayList<>();
        List<PendingWrite> news = new ArrayList<>();
        for (PendingWrite write : withdrawals) {
            Optional<DeadLetter> letter = write.record().letter().filter(DeadLetter::isBraked);
            if (letter.isPresent() && !isConfirmed(letter.get())) {
                held.add(new Rejection(write, letter.get().reason(), false));
            } else if (letter.isEmpty() && !explained.contains(write)) {
                news.add(write);
            }
        }
        List<Rejection> newlyHeld = new ArrayList<>(unexplained(news));
        List<PendingWrite> counted =
                withdrawals.stream().filter(explained::contains).toList();
        tooMany |= sent + counted.size() > limit.getAsInt();
        if (tooMany) {
            counted.forEach(write -> newlyHeld.add(
                    new Rejection(write, Message.of("brake.run-would-delete-forbid", limit.getAsInt()), false)));
            explained.clear();
        }
        if (context.has(RunOption.CONFIRM)) {
            newlyHeld.forEach(rejection ->
                    rejection.write().record().letter().ifPresent(letter -> unseenLetters.add(letter.id())));
        }
        held.addAll(newlyHeld);
        return held;
    }

    void noteSent(List<PendingWrite> withdrawals) {
        sent += (int) withdrawals.stream().filter(explained::remove).count();
    }

    boolean isOn() {
        return limit.isPresent();
    }

    private boolean isConfirmed(DeadLetter letter) {
        return context.has(RunOption.CONFIRM)
                && letter.id() <= context.store().newestLetterAtStart()
                && !unseenLetters.contains(letter.id());
    }

    /** After an edit of the steps, the source explains a withdrawal only if they still keep the record as it was delivered. */
    private List<Rejection> unexplained(List<PendingWrite> withdrawals) {
        List<PendingWrite> toTry = withdrawals.stream()
                .filter(write -> !hasSameSteps(write) && !context.scenario().isParts())
                .toList();
        List<MappedRecord> earlier = RecordMapper.mapSnapshots(
                context, toTry.stream().map(PendingWrite::record).toList());
        Set<String> keptEarlier = IntStream.range(0, toTry.size())
                .filter(index -> toTry.get(index).record().snapshot().isPresent()
                        && earlier.get(index).send().isPresent())
                .mapToObj(index -> toTry.get(index).record().sourceKey())
                .collect(Collectors.toSet());
        withdrawals.stream()
                // An empty reply may be the source's own slip.
                .filter(any -> !(context.scenario().isParts() && context.store().hasReadNothing()))
                .filter(write -> hasSameSteps(write)
                        ? !hasSameSource(write) || context.stepsUseTheTime()
                        : !hasSameSource(write) && keptEarlier.contains(write.sourceKey()))
                .forEach(explained::add);
        return withdrawals.stream()
                .filter(write -> !explained.contains(write))
                .map(write -> new Rejection(write, UNEXPLAINED, false))
                .toList();
    }

    private boolean hasSameSteps(PendingWrite write) {
        return write.record().mappedWith().hasStepsOf(write.mappedWith());
    }

    private boolean hasSameSource(PendingWrite write) {
        return write.record().mappedWith().hasSourceOf(write.mappedWith());
    }
}
