package io.bactrian.routes.process;

import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.StepChain;
import io.bactrian.transforms.steps.StepRecord;
import java.util.List;
import java.util.Optional;

/**
 * A source record that has been through the steps.
 *
 * @param targetKey as far as it could be worked out
 * @param passed the steps that it, or each of its pieces, has passed
 */
public record MappedRecord(
        SourceRecord source,
        String sourceKey,
        Optional<String> version,
        TargetKey targetKey,
        Verdict verdict,
        List<StepChain.Label> passed) {
    /** Of a record that has not been through the steps itself, such as a group. */
    public MappedRecord(SourceRecord source, String sourceKey, TargetKey targetKey, Verdict verdict) {
        this(source, sourceKey, Optional.empty(), targetKey, verdict, List.of());
    }

    public sealed interface Verdict {
        default Optional<Message> failure() {
            return Optional.empty();
        }

        default Optional<Message> dropReason() {
            return Optional.empty();
        }
    }

    /** Of a record that is split or grouped. */
    public record Pieces(List<StepRecord> pieces) implements Verdict {
        @Override
        public Optional<Message> failure() {
            return pieces.stream().flatMap(piece -> piece.failure().stream()).findFirst();
        }

        @Override
        public Optional<Message> dropReason() {
            return pieces.stream()
                    .flatMap(piece -> piece.dropReason().stream())
                    .findFirst()
                    .filter(any ->
                            pieces.stream().allMatch(piece -> piece.dropReason().isPresent()));
        }
    }

    /** @param digest of all that decides what the target would hold */
    public record Send(Row row, String json, String digest) implements Verdict {}

    /** @param reason empty if no step has dropped it, as when it is gone from the source */
    public record Filtered(Message reason) implements Verdict {
        public Filtered() {
            this(Message.NONE);
        }

        @Override
        public Optional<Message> dropReason() {
            return Optional.of(reason).filter(words -> !words.isEmpty());
        }
    }

    public record Failed(Message reason) implements Verdict {
        @Override
        public Optional<Message> failure() {
            return Optional.of(reason);
        }
    }

    /** Of a record that gives nothing to send. */
    public static Verdict unsent(Optional<Message> failure) {
        return failure.<Verdict>map(Failed::new).orElseGet(Filtered::new);
    }

    public MappedRecord judged(Verdict other) {
        return new MappedRecord(source, sourceKey, version, targetKey, other, passed);
    }

    public MappedRecord keyed(String key) {
        return new MappedRecord(source, key, version, targetKey, verdict, passed);
    }

    /** With another measure of whether it has changed. */
    public MappedRecord digested(String digest) {
        return verdict instanceof Send send ? judged(new Send(send.row, send.json, digest)) : this;
    }

    public String sourceDigest() {
        return source.digest();
    }

    public Optional<Send> send() {
        return verdict instanceof Send send ? Optional.of(send) : Optional.empty();
    }
}
