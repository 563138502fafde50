package io.bactrian.routes.aggregate;

import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Row;

/** One of the records that a split or a group gives. */
record ReshapedRecord(RecordGroup group, SourceRecord input) {
    static ReshapedRecord named(RecordGroup group, Row content, String name) {
        return new ReshapedRecord(group, SourceRecord.part(content, group.name(name)));
    }

    String key() {
        return input.identity().orElseThrow();
    }
}
