package io.bactrian.routes.delivery;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.steps.Piece;
import java.util.List;
import java.util.Optional;

/**
 * A source record that has been through the steps.
 *
 * @param source as it was read, in JSON
 * @param targetKey as far as it could be worked out
 */
public record Mapped(
        String source,
        String sourceDigest,
        String sourceKey,
        Optional<String> version,
        TargetKey targetKey,
        Verdict verdict) {
    public sealed interface Verdict {
        default Optional<String> failure() {
            return Optional.empty();
        }
    }

    /** Of a record that is split or grouped. */
    public record Pieces(List<Piece> pieces) implements Verdict {
        @Override
        public Optional<String> failure() {
            return pieces.stream().flatMap(piece -> piece.failure().stream()).findFirst();
        }
    }

    /** @param digest of all that decides what the target would hold */
    public record Send(Row row, String json, String digest) implements Verdict {}

    public record Filtered() implements Verdict {}

    public record Failed(String reason) implements Verdict {
        @Override
        public Optional<String> failure() {
            return Optional.of(reason);
        }
    }

    /** Of a record that gives nothing to send. */
    static Verdict unsent(Optional<String> failure) {
        return failure.<Verdict>map(Failed::new).orElseGet(Filtered::new);
    }

    Mapped judged(Verdict other) {
        return new Mapped(source, sourceDigest, sourceKey, version, targetKey, other);
    }

    Mapped keyed(String key) {
        return new Mapped(source, sourceDigest, key, version, targetKey, verdict);
    }

    /** With another measure of whether it has changed. */
    Mapped digested(String digest) {
        return new Mapped(
                source,
                sourceDigest,
                sourceKey,
                version,
                targetKey,
                verdict instanceof Send send ? new Send(send.row, send.json, digest) : verdict);
    }

    public Optional<Send> send() {
        return verdict instanceof Send send ? Optional.of(send) : Optional.empty();
    }
}
