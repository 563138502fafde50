package io.bactrian.sandbox.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Map;

/** An HTTP request. The path and the query, which may be empty, are as sent; header names are in lower case. */
@SuppressWarnings("ArrayRecordComponent") // Calls are never compared.
public record ReceivedRequest(String method, String path, String query, Map<String, String> headers, byte[] bytes) {
    public ReceivedRequest(String method, String path, Map<String, String> headers, String body) {
        this(method, path, "", headers, body.getBytes(UTF_8));
    }

    public String body() {
        return new String(bytes, UTF_8);
    }

    /** The Content-Type in lower case, less its parameters. */
    public String mediaType() {
        return header("Content-Type").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** The header's value, or empty text if it was not sent. */
    public String header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), "");
    }
}
