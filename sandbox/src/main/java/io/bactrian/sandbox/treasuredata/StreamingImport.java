package io.bactrian.sandbox.treasuredata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Digests;
import io.bactrian.sandbox.wire.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The streaming import. Its reply is the same whether it kept every record, some or none. */
final class StreamingImport {
    private static final long MAX_AGE = Duration.ofDays(7).toSeconds();
    private static final long MAX_LEAD = Duration.ofDays(3).toSeconds();

    private final Deque<Upload> recent = new ArrayDeque<>();
    private int memory = Integer.MAX_VALUE;

    private record Upload(Table table, String id) {}

    void rememberIds(int count) {
        memory = count;
        forget();
    }

    ObjectNode accept(Table table, String id, byte[] bytes) {
        if (!id.matches("\\p{XDigit}{32}")) {
            throw new Refusal(422, "The unique id must be 32 hex digits");
        }
        List<Row> rows = MsgpackGz.decode(bytes).orElseThrow(() -> new Refusal(422, "Not gzipped MessagePack maps"));
        Upload upload = new Upload(table, id);
        if (!recent.contains(upload)) {
            table.append(rows.stream().filter(StreamingImport::timely).toList());
            recent.add(upload);
            forget();
        }
        return Json.object()
                .put("unique_id", id)
                .put("md5_hex", Digests.hash("MD5", bytes))
                .put("elapsed_time", 0);
    }

    private void forget() {
        while (recent.size() > memory) {
            recent.remove();
        }
    }

    private static boolean timely(Row row) {
        long now = Instant.now().getEpochSecond();
        return row.time()
                .filter(time -> time >= now - MAX_AGE && time <= now + MAX_LEAD)
                .isPresent();
    }
}
