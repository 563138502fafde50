package io.bactrian.sandbox.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Arrays;

/** Reads the query of a call. Of a repeated parameter the first counts, as in a servlet. */
public final class QueryParameters {
    private QueryParameters() {}

    /** The value as sent, or empty text if it was not. */
    public static String raw(ReceivedRequest call, String name) {
        return Arrays.stream(call.query().split("&", -1))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> pair.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }

    /** The value decoded once. One with a broken escape counts as not sent. */
    public static String value(ReceivedRequest call, String name) {
        try {
            return URLDecoder.decode(raw(call, name), UTF_8);
        } catch (IllegalArgumentException brokenEscape) {
            return "";
        }
    }
}
