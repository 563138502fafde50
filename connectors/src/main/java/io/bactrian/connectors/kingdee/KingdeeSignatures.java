package io.bactrian.connectors.kingdee;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.Digests;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kingdee's two signing schemes. */
final class KingdeeSignatures {
    /** A client id, then 24 bytes in base64. */
    static final Pattern SIGNING_APP_ID = Pattern.compile("(\\w+?)_([A-Za-z0-9+/]{32})");

    /** A constant of the protocol, the same in every SDK; not a secret. */
    private static final byte[] GATEWAY_MASK = "0054f397c6234378b09ca7d3e5debce7".getBytes(UTF_8);

    private KingdeeSignatures() {}

    static String forLogin(KingdeeAccount account, String timestamp) {
        String[] parts = {account.acctId(), account.user(), account.appId(), account.secret(), timestamp};
        Arrays.sort(parts);
        String algorithm = account.login() == KingdeeLoginMethod.SIGN_SHA1 ? "SHA-1" : "SHA-256";
        return Digests.hex(algorithm, String.join("", parts));
    }

    static Map<String, String> headers(KingdeeAccount account, String path, String timestamp) {
        Matcher appId = SIGNING_APP_ID.matcher(account.appId());
        if (!appId.matches()) {
            throw new IllegalArgumentException("header signing needs an appId of the form 123456_ and 32 characters");
        }
        String request = "POST\n" + URLEncoder.encode(path, UTF_8) + "\n\nx-api-nonce:" + timestamp
                + "\nx-api-timestamp:" + timestamp + "\n";
        String appData =
                String.join(",", account.acctId(), account.user(), Integer.toString(account.lcid()), account.org());
        return Map.of(
                "X-Api-ClientID", appId.group(1),
                "X-Api-Auth-Version", "2.0",
                "x-api-timestamp", timestamp,
                "x-api-nonce", timestamp,
                "x-api-signheaders", "x-api-timestamp,x-api-nonce",
                "X-Api-Signature", mac(gatewayKey(appId.group(2)), request),
                "X-Kd-Appkey", account.appId(),
                "X-Kd-Appdata", base64(appData),
                "X-Kd-Signature", mac(account.secret(), account.appId() + appData));
    }

    private static String gatewayKey(String appIdTail) {
        byte[] key = Base64.getDecoder().decode(appIdTail);
        for (int index = 0; index < key.length; index++) {
            key[index] ^= GATEWAY_MASK[index];
        }
        return Base64.getEncoder().encodeToString(key);
    }

    /** Base64 of the digest's hex text, not of its bytes. */
    private static String mac(String key, String text) {
        return base64(Digests.hmacSha256(key, text));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
