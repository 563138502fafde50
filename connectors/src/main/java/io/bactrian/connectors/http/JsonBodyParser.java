package io.bactrian.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.bactrian.transforms.data.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;

/** JSON in an HTTP body: UTF-8, unless it declares another charset. */
public final class JsonBodyParser {
    private static final int LONG_BYTES = 1 << 20;

    /** A tree, with the maps that are made of it, takes over 100 bytes for each name and each value. */
    private static final ObjectReader TREES = Json.MAPPER
            .readerFor(JsonNode.class)
            .with(JsonFactory.builder()
                    .streamReadConstraints(Json.MAPPER
                            .getFactory()
                            .streamReadConstraints()
                            .rebuild()
                            .maxTokenCount(Runtime.getRuntime().maxMemory() / 256)
                            .build())
                    .build());

    private JsonBodyParser() {}

    public static Charset charset(Optional<String> contentType) {
        return ContentType.getCharset(ContentType.parseLenient(contentType.orElse(null)), UTF_8);
    }

    /** From bytes where it can be, because that is where Jackson skips a byte order mark. */
    public static <T> T read(byte[] bytes, Charset charset, Class<T> type) throws IOException {
        return charset.equals(UTF_8)
                ? Json.MAPPER.readValue(bytes, type)
                : Json.MAPPER.readValue(reader(bytes, charset), type);
    }

    static Reader reader(byte[] bytes, Charset charset) {
        return new InputStreamReader(new ByteArrayInputStream(bytes), charset.newDecoder());
    }

    static JsonNode tree(byte[] bytes, Charset charset) throws IOException {
        return TREES.readValue(inUtf8(bytes, charset));
    }

    /** Maps, lists and exact values. */
    static @Nullable Object data(byte[] bytes, Charset charset) throws IOException {
        if (bytes.length <= LONG_BYTES) {
            return read(bytes, charset, Object.class);
        }
        try {
            return LazyJsonParser.read(inUtf8(bytes, charset));
        } catch (NumberFormatException e) {
            throw new IOException(e);
        }
    }

    private static byte[] inUtf8(byte[] bytes, Charset declared) throws IOException {
        // JSON begins with ASCII, so a zero among its first bytes means UTF-16.
        boolean wide = declared.equals(UTF_8) && bytes.length > 3 && (bytes[2] == 0 || bytes[3] == 0);
        if (declared.equals(UTF_8) && !wide) {
            return bytes;
        }
        Charset charset = wide ? (bytes[2] == 0 ? UTF_16BE : UTF_16LE) : declared;
        ByteArrayOutputStream recoded = new ByteArrayOutputStream(bytes.length / 2 * 3);
        try (Writer writer = new OutputStreamWriter(recoded, UTF_8)) {
            reader(bytes, charset).transferTo(writer);
        }
        return recoded.toByteArray();
    }
}
