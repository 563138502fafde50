package io.bactrian.routes.aggregate;

import io.bactrian.routes.read.SourceRecord;

/** One of the records that a split or a group gives. */
record GroupPart(RecordGroup group, SourceRecord input) {
    String key() {
        return input.identity().orElseThrow();
    }
}
