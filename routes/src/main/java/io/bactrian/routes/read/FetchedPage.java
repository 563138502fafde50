package io.bactrian.routes.read;

import io.bactrian.connectors.Page;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.LazyList;
import io.bactrian.transforms.data.Row;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A page, with its rows ready to enter delivery. Those of a long page are made ready only as they are taken.
 *
 * @param digest of all its rows
 * @param rowHashes of each row, up to {@link #ROWS_COMPARED}
 */
record FetchedPage(Page page, List<SourceRecord> inputs, String digest, List<Long> rowHashes) {
    static final int ROWS_COMPARED = 100_000;

    static FetchedPage of(Page page) {
        List<Row> rows = page.rows();
        List<SourceRecord> ready = new ArrayList<>();
        List<Long> hashes = new ArrayList<>();
        StringBuilder digests = new StringBuilder();
        long characters = 0;
        for (Row row : rows) {
            SourceRecord input = SourceRecord.fresh(row);
            characters += input.json().length();
            if (characters <= PageBuffer.MOST_CHARACTERS && ready.size() < PageBuffer.MOST_READY) {
                ready.add(input);
            }
            if (hashes.size() < ROWS_COMPARED) {
                hashes.add(HexFormat.fromHexDigitsToLong(input.digest(), 0, 16));
            }
            if (digests.append(input.digest()).length() > 1 << 16) {
                digests = new StringBuilder(Digests.fingerprint(digests.toString()));
            }
        }
        List<SourceRecord> inputs = new LazyList<>(
                rows.size(), index -> index < ready.size() ? ready.get(index) : SourceRecord.fresh(rows.get(index)));
        return new FetchedPage(page, inputs, Digests.fingerprint(digests.toString()), hashes);
    }
}
