package io.bactrian.ledger;

import org.apache.commons.lang3.StringUtils;

/**
 * The steps and the version of the source record that last gave a result. When a record is dropped later, they tell
 * which of the two has changed.
 */
public record MappingDigests(String digests) {
    static final MappingDigests NOTHING = new MappingDigests("");
    static final int LENGTH = 8;

    public static MappingDigests of(String stepsDigest, String sourceDigest) {
        return new MappingDigests(StringUtils.left(stepsDigest, LENGTH) + StringUtils.left(sourceDigest, LENGTH));
    }

    public boolean hasStepsOf(MappingDigests other) {
        return digests.regionMatches(0, other.digests, 0, LENGTH);
    }

    public boolean hasSourceOf(MappingDigests other) {
        return digests.regionMatches(LENGTH, other.digests, LENGTH, LENGTH);
    }

    String steps() {
        return digests.substring(0, LENGTH);
    }

    /** Whether both digests are there, and the source's is of that read. */
    boolean isOf(RecordLastRead read) {
        return digests.length() == 2 * LENGTH && digests.regionMatches(LENGTH, read.sourceDigest(), 0, LENGTH);
    }
}
