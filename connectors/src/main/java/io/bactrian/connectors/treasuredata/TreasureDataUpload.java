package io.bactrian.connectors.treasuredata;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

/** Rows on their way into a table, under an id that is the same whenever the bytes are, so that a repeat is ignored. */
final class TreasureDataUpload {
    private static final Duration POLL = Duration.ofSeconds(1);
    /** Inside the 7 days back and 3 ahead beyond which streaming may drop a row without a word. */
    private static final Duration OLDEST_STREAMED = Duration.ofDays(6);

    private static final Duration NEWEST_STREAMED = Duration.ofDays(2);
    private static final int MOST_STREAMED_BYTES = 30 << 20;
    private static final Outcome IMPORTED = new Outcome.Accepted(Message.of("treasuredata.imported"), null);

    private final TreasureDataClient client;
    private final String table;
    private final byte[] packed;
    private final String id;
    private final int count;
    private final boolean streamable;
    private int polls;

    /** @param rows of String, Long and Double values, each with its time */
    TreasureDataUpload(TreasureDataClient client, String table, List<Map<String, Object>> rows, long stamp) {
        byte[] plain = pack(rows);
        Instant now = Instant.now();
        this.client = client;
        this.table = client.locate(table);
        this.packed = gzip(plain);
        this.id = Digests.fingerprint(this.table + stamp + rows);
        this.count = rows.size();
        this.streamable = plain.length < MOST_STREAMED_BYTES
                && rows.stream()
                        .map(row -> Instant.ofEpochSecond((Long) requireNonNull(row.get(TreasureDataSchema.TIME))))
                        .allMatch(time ->
                                time.isAfter(now.minus(OLDEST_STREAMED)) && time.isBefore(now.plus(NEWEST_STREAMED)));
    }

    /** The bulk session that it used, which may be deleted once the outcome is in the ledger. */
    Optional<String> session() {
        return streamable ? Optional.empty() : Optional.of("bactrian_" + id);
    }

    /** Takes the next step. */
    Outcome advance() {
        if (streamable) {
            client.upload("table/import_with_id/" + table + "/" + id + "/msgpack.gz", packed);
            return IMPORTED;
        }
        String session = session().orElseThrow();
        Optional<JsonNode> state = client.show("bulk_import/show/" + session);
        switch (state.map(known -> known.path("status").asText()).orElse("uploading")) {
            case "uploading" -> start(session, state);
            case "ready" -> commit(session, state.orElseThrow());
            case "committed" -> {
                return IMPORTED;
            }
            default -> {}
        }
        // The pause grows, since a real import takes minutes.
        return new Outcome.Underway(
                POLL.multipliedBy(Math.min(100, 1 + (long) polls * polls++)).dividedBy(10));
    }

    private void start(String session, Optional<JsonNode> state) {
        if (state.isEmpty()) {
            client.take("bulk_import/create/" + session + "/" + table);
        }
        if (state.filter(known -> known.path("upload_frozen").asBoolean()).isEmpty()) {
            client.upload("bulk_import/upload_part/" + session + "/part1", packed);
            client.take("bulk_import/freeze/" + session);
        }
        client.take("bulk_import/perform/" + session);
    }

    /** Bad records do not stop a commit, so the count is checked first. */
    private void commit(String session, JsonNode state) {
        int valid = state.path("valid_records").asInt();
        if (valid != count) {
            client.take("bulk_import/delete/" + session);
            throw new TransientFailure(client.context().say("treasuredata.bulk-import-took-records", valid, count));
        }
        client.take("bulk_import/commit/" + session);
    }

    private static byte[] pack(List<Map<String, Object>> rows) {
        try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
            for (Map<String, Object> row : rows) {
                packer.packMapHeader(row.size());
                for (Map.Entry<String, Object> cell : row.entrySet()) {
                    packer.packString(cell.getKey());
                    if (cell.getValue() instanceof Long whole) {
                        packer.packLong(whole);
                    } else if (cell.getValue() instanceof Double floating) {
                        packer.packDouble(floating);
                    } else {
                        packer.packString(cell.getValue().toString());
                    }
                }
            }
            return packer.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] gzip(byte[] plain) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
