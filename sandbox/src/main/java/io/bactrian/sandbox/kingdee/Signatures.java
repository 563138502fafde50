package io.bactrian.sandbox.kingdee;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.sandbox.wire.Digests;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The signatures that an application with this id and secret must send. */
record Signatures(String appId, String appSecret) {
    private static final String GATEWAY_KEY_MASK = "0054f397c6234378b09ca7d3e5debce7";

    String clientId() {
        return appId.substring(0, appId.indexOf('_'));
    }

    String login(String algorithm, String account, String user, String timestamp) {
        Stream<String> parts = Stream.of(account, user, appId, appSecret, timestamp);
        return Digests.hash(algorithm, parts.sorted().collect(Collectors.joining()));
    }

    /** The value of X-Api-Signature. */
    String gateway(String path, String nonce, String timestamp) {
        String headers = "x-api-nonce:" + nonce + "\nx-api-timestamp:" + timestamp + "\n";
        return mac(gatewayKey(), "POST\n" + URLEncoder.encode(path, UTF_8) + "\n\n" + headers);
    }

    /** The value of X-Kd-Signature. */
    String application(String appData) {
        return mac(appSecret, appId + appData);
    }

    private String gatewayKey() {
        byte[] key = Base64.getDecoder().decode(appId.substring(appId.indexOf('_') + 1));
        for (int index = 0; index < key.length; index++) {
            key[index] = (byte) (key[index] ^ GATEWAY_KEY_MASK.charAt(index));
        }
        return Base64.getEncoder().encodeToString(key);
    }

    /** It is the hex text that is encoded, not the digest's bytes. */
    private static String mac(String key, String text) {
        return Base64.getEncoder().encodeToString(Digests.hmacSha256(key, text).getBytes(US_ASCII));
    }
}
