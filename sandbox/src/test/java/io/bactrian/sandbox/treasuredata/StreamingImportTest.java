package io.bactrian.sandbox.treasuredata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.msgpack.value.ValueFactory.newInteger;
import static org.msgpack.value.ValueFactory.newNil;
import static org.msgpack.value.ValueFactory.newString;

import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.Http;
import io.bactrian.sandbox.wire.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class StreamingImportTest extends TreasureDataFixture {
    private static final long DAY = 86_400;

    @Test
    void decodesBytesPackedByHand() throws IOException {
        byte[] bytes = gzip("82a46e616d65a3e4b8bba474696d65ce" + HexFormat.of().toHexDigits((int) now));

        assertThat(put(importPath(1), bytes).body()).contains(Digests.hash("MD5", bytes));
        assertThat(td.rows("leads")).containsExactly(Map.of("name", "主", "time", now));
    }

    @Test
    void refusesWhatIsNotPlainlyGzippedMaps() throws IOException {
        assertThat(put(importPath(1), new byte[] {-128}).statusCode()).isEqualTo(422);
        assertThat(put(importPath(1), gzip("9180")).statusCode()).isEqualTo(422);
        assertThat(put(importPath(1), gzip("82a46e61")).statusCode()).isEqualTo(422);
        assertThat(Http.send(upload(importPath(1), pack()).header("Content-Encoding", "gzip"))
                        .statusCode())
                .isEqualTo(415);
    }

    @Test
    void silentlyDropsRecordsWithoutARecentTime() {
        byte[] bytes = pack(
                lead("too old", now - 7 * DAY - 60),
                lead("old", now - 7 * DAY + 60),
                lead("ahead", now + 3 * DAY - 60),
                lead("too far ahead", now + 3 * DAY + 60),
                new Row(Map.of("name", newString("timeless"))));

        assertThat(put(importPath(1), bytes).statusCode()).isEqualTo(200);
        assertThat(names()).containsExactly("old", "ahead");
    }

    @Test
    void ignoresARepeatedIdOnlyWhileItIsRemembered() {
        td.rememberIds(1);
        put(importPath(1), pack(lead("a", now)));
        put(importPath(1), pack(lead("ignored", now)));
        put(importPath(2), pack(lead("a", now)));
        put(importPath(1), pack(lead("b", now)));

        assertThat(names()).containsExactly("a", "a", "b");
    }

    @Test
    void showsRowsAndTheirNewColumnsLate() {
        put(
                importPath(1),
                pack(
                        new Row(Map.of("time", newInteger(now), "age", newNil())),
                        new Row(Map.of("time", newInteger(now), "age", newInteger(7)))));

        assertThat(get("table/show/crm/leads").path("count").asInt()).isZero();
        assertThat(td.schema("leads")).containsOnlyKeys("name");

        assertThat(td.rows("leads").get(1)).containsEntry("age", 7L);
        assertThat(td.schema("leads")).containsEntry("age", "long");
        assertThat(get("table/show/crm/leads").path("count").asInt()).isEqualTo(2);
    }

    @Test
    void throttlesOneUploadAndStoresAnotherWithoutAReply() {
        td.on("table/import_with_id", 0, 1, new Fault.HttpStatus(429, Map.of()));
        td.on("table/import_with_id", 1, 1, new Fault.DropReply());

        assertThat(put(importPath(1), pack(lead("throttled", now))).statusCode())
                .isEqualTo(429);
        assertThatThrownBy(() -> put(importPath(2), pack(lead("stored", now))))
                .isInstanceOf(UncheckedIOException.class);

        assertThat(names()).containsExactly("stored");
        assertThat(td.calls()).containsExactly("table/import_with_id", "table/import_with_id");
    }

    private static byte[] gzip(String hex) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(HexFormat.of().parseHex(hex));
        }
        return bytes.toByteArray();
    }
}
