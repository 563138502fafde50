package io.bactrian.routes.write;

import io.bactrian.connectors.TransientFailure;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One attempt at a batch: the records that it rejected, and why it must wait, be made again or stop the run. */
final class WriteAttempt {
    private final boolean last;
    private final Instant began;
    private final List<Rejection> rejected = new ArrayList<>();
    private Optional<TransientFailure> obstacle = Optional.empty();
    private Optional<Message> unanswered = Optional.empty();
    private Optional<Message> unclear = Optional.empty();
    private Optional<Duration> pause = Optional.of(Duration.ZERO);

    WriteAttempt(boolean last, Instant began) {
        this.last = last;
        this.began = began;
    }

    boolean isLast() {
        return last;
    }

    Instant began() {
        return began;
    }

    /** @return true, since the record is then settled */
    boolean reject(Rejection rejection) {
        return rejected.add(rejection);
    }

    /** @return false, since the record wants another attempt */
    boolean putOff(TransientFailure failure) {
        obstacle = obstacle.or(() -> Optional.of(failure));
        return false;
    }

    void noteUnanswered(Message reason) {
        unanswered = Optional.of(reason);
    }

    void noteUnclear(Message reason) {
        unclear = Optional.of(reason);
    }

    /** @param wait absent if it is to make no more writes */
    void writeAgainAfter(Optional<Duration> wait) {
        pause = wait;
    }

    Optional<Duration> pause() {
        return pause;
    }

    List<Rejection> rejections() {
        return rejected;
    }

    Optional<TransientFailure> obstacle() {
        return obstacle;
    }

    Optional<Message> unanswered() {
        return unanswered;
    }

    Optional<Message> unclear() {
        return unclear;
    }
}
