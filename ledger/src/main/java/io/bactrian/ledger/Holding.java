package io.bactrian.ledger;

import java.time.Instant;
import java.util.Optional;

/**
 * What we know of a record's copy in the target.
 *
 * @param inTarget whether there may be one
 * @param digest of what it holds, only while that is certain
 */
public record Holding(boolean inTarget, Optional<String> digest, Optional<Doubt> doubt) {
    /** The digest of a record that is still in the target, and was disabled there. */
    public static final String WITHDRAWN = "withdrawn";

    /** Before a digest that came from a backup: the target may have been sent something else since. */
    public static final String UNSURE = "?";

    /** Before the digest of a record that was sent without its unknown fields. */
    public static final String WITHOUT_UNKNOWN = "~";

    public static final Holding NONE = new Holding(false, Optional.empty(), Optional.empty());

    /**
     * A write that had no answer, and may land at any time until it settles.
     *
     * @param creates whether the target had no such record before, so that finding one shows that it landed
     */
    public record Doubt(String digest, boolean creates, Instant settlesAt) {}

    public Holding inDoubt(String sent, Instant settlesAt) {
        return new Holding(
                true,
                Optional.empty(),
                Optional.of(new Doubt(
                        sent, !inTarget || doubt.filter(Doubt::creates).isPresent(), settlesAt)));
    }

    /** An earlier write in doubt stays so: it could yet land on top of a later change. */
    public Holding accepted(String sent) {
        return new Holding(true, Optional.of(sent), found().doubt);
    }

    /** The target is now known to have the record, so finding it again proves nothing about a later write. */
    public Holding found() {
        return new Holding(true, digest, doubt.map(write -> new Doubt(write.digest, false, write.settlesAt)));
    }

    public Holding withoutDoubt() {
        return new Holding(inTarget, digest, Optional.empty());
    }

    /** Written in part, such as saved and not audited. */
    public Holding unfinished() {
        return new Holding(true, Optional.empty(), doubt);
    }

    /** Its key in the target is no longer this record's. */
    public Holding disowned() {
        return new Holding(false, Optional.empty(), doubt);
    }

    Holding settlingBy(Instant latest) {
        return new Holding(
                inTarget,
                digest,
                doubt.map(write ->
                        write.settlesAt.isAfter(latest) ? new Doubt(write.digest, write.creates, latest) : write));
    }

    /** As if any write in doubt were known to have landed. */
    Holding landed() {
        return new Holding(inTarget, digest.or(() -> doubt.map(Doubt::digest)), Optional.empty());
    }
}
