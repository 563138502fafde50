package io.bactrian.routes.delivery;

import io.bactrian.ledger.DeadLetter;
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
final class Brake {
    private static final Message UNEXPLAINED = Message.of("brake.dropped-now-no-change");

    private final Desk desk;
    private final OptionalInt limit;

    /** Withdrawals that wait, and that changes in the source explain. */
    private final Set<Parcel> explained = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Those that were first held in this run, and so have been shown to nobody, although their letters are older. */
    private final Set<Long> unseenLetters = new HashSet<>();

    private int sent;
    private boolean tooMany;

    Brake(Desk desk) {
        this.desk = desk;
        this.limit = desk.output().brake();
    }

    /** @return those of the waiting withdrawals that may not be sent */
    List<Rejection> hold(List<Parcel> withdrawals) {
        if (limit.isEmpty()) {
            return List.of();
        }
        List<Rejection> held = new ArrayList<>();
        List<Parcel> news = new ArrayList<>();
        for (Parcel parcel : withdrawals) {
            Optional<DeadLetter> letter = parcel.record().letter().filter(DeadLetter::isBraked);
            if (letter.isPresent() && !isConfirmed(letter.get())) {
                held.add(new Rejection(parcel, letter.get().reason(), false));
            } else if (letter.isEmpty() && !explained.contains(parcel)) {
                news.add(parcel);
            }
        }
        List<Rejection> newlyHeld = new ArrayList<>(unexplained(news));
        List<Parcel> counted = withdrawals.stream().filter(explained::contains).toList();
        tooMany |= sent + counted.size() > limit.getAsInt();
        if (tooMany) {
            counted.forEach(parcel -> newlyHeld.add(
                    new Rejection(parcel, Message.of("brake.run-would-delete-forbid", limit.getAsInt()), false)));
            explained.clear();
        }
        if (desk.has(Licence.CONFIRM)) {
            newlyHeld.forEach(rejection ->
                    rejection.parcel().record().letter().ifPresent(letter -> unseenLetters.add(letter.id())));
        }
        held.addAll(newlyHeld);
        return held;
    }

    void noteSent(List<Parcel> withdrawals) {
        sent += (int) withdrawals.stream().filter(explained::remove).count();
    }

    boolean isOn() {
        return limit.isPresent();
    }

    private boolean isConfirmed(DeadLetter letter) {
        return desk.has(Licence.CONFIRM)
                && letter.id() <= desk.log().newestLetterAtStart()
                && !unseenLetters.contains(letter.id());
    }

    /** After an edit of the steps, the source explains a withdrawal only if they still keep the record as it was delivered. */
    private List<Rejection> unexplained(List<Parcel> withdrawals) {
        List<Parcel> toTry = withdrawals.stream()
                .filter(parcel -> !hasSameSteps(parcel) && !desk.scenario().isParts())
                .toList();
        List<Mapped> earlier =
                Mapper.mapCopies(desk, toTry.stream().map(Parcel::record).toList());
        Set<String> keptEarlier = IntStream.range(0, toTry.size())
                .filter(index -> toTry.get(index).record().copy().isPresent()
                        && earlier.get(index).send().isPresent())
                .mapToObj(index -> toTry.get(index).record().sourceKey())
                .collect(Collectors.toSet());
        withdrawals.stream()
                // An empty reply may be the source's own slip.
                .filter(any -> !(desk.scenario().isParts() && desk.log().hasReadNothing()))
                .filter(parcel -> hasSameSteps(parcel)
                        ? !hasSameSource(parcel) || desk.stepsUseTheTime()
                        : !hasSameSource(parcel)
                                && keptEarlier.contains(parcel.record().sourceKey()))
                .forEach(explained::add);
        return withdrawals.stream()
                .filter(parcel -> !explained.contains(parcel))
                .map(parcel -> new Rejection(parcel, UNEXPLAINED, false))
                .toList();
    }

    private boolean hasSameSteps(Parcel parcel) {
        return parcel.record().mappedWith().hasStepsOf(parcel.mappedWith());
    }

    private boolean hasSameSource(Parcel parcel) {
        return parcel.record().mappedWith().hasSourceOf(parcel.mappedWith());
    }
}
