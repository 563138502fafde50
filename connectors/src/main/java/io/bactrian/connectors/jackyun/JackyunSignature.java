package io.bactrian.connectors.jackyun;

import io.bactrian.transforms.data.Digests;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The open platform's request signature. */
final class JackyunSignature {
    private static final Set<String> UNSIGNED = Set.of("sign", "token", "contextid");

    private JackyunSignature() {}

    static String of(Map<String, String> form, String secret) {
        Map<String, String> signed = new TreeMap<>(form);
        signed.keySet().removeAll(UNSIGNED);
        StringBuilder text = new StringBuilder();
        signed.forEach((name, value) -> text.append(name).append(value));
        return Digests.hex("MD5", (secret + text + secret).toLowerCase(Locale.ROOT));
    }
}
