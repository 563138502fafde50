package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What the ledger remembers of sending a record.
 *
 * @param sent what the target may hold from us; nothing if we never sent it
 * @param result of the last acceptance
 */
public record EarlierWrites(List<Row> sent, Row result) {
    public static final EarlierWrites NONE = new EarlierWrites(List.of(), Row.of(Map.of()));

    public static List<EarlierWrites> noneFor(List<Row> rows) {
        return Collections.nCopies(rows.size(), NONE);
    }
}
