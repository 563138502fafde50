package io.bactrian.sandbox.kingdee;

import static io.bactrian.sandbox.kingdee.KingdeeSimulator.ACCT_ID;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.APP_ID;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.APP_SECRET;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.PASSWORD;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.USER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Set;

/** Checks logins and signed headers. The messages of failed logins, and which result type each gets, are invented. */
final class Authentication {
    private static final int SUCCESS = 1;
    private static final int WRONG_CREDENTIALS = 0;
    private static final int FAILURE = -1;
    private static final Set<String> LANGUAGES = Set.of("2052", "1033");
    private static final Signatures SIGNATURES = new Signatures(APP_ID, APP_SECRET);

    private final Sessions sessions;
    private final InstantSource clock;
    private String loginAlgorithm = "SHA-256";
    private Duration maxClockSkew = ChronoUnit.FOREVER.getDuration();

    /** What the signing headers of a call amount to. */
    enum Verdict {
        UNSIGNED,
        WRONG_ACCOUNT,
        BAD,
        GOOD
    }

    Authentication(Sessions sessions, InstantSource clock) {
        this.clock = clock;
        this.sessions = sessions;
    }

    void sha1Signing() {
        loginAlgorithm = "SHA-1";
    }

    void maxClockSkew(Duration skew) {
        maxClockSkew = skew;
    }

    Reply loginBySign(CaseInsensitiveJsonObject arguments) {
        String timestamp = arguments.text("timestamp");
        if (!timestamp.matches("\\d{1,10}") || !isFresh(Instant.ofEpochSecond(Long.parseLong(timestamp)))) {
            return failure(FAILURE, "时间戳无效或已过期");
        }
        String sign = SIGNATURES.login(loginAlgorithm, ACCT_ID, USER, timestamp);
        boolean ours = arguments.text("appId").equals(APP_ID);
        return login(arguments, ours && arguments.text("sign").equals(sign));
    }

    Reply loginByAppSecret(CaseInsensitiveJsonObject arguments) {
        boolean ours = arguments.text("appid").equals(APP_ID);
        return login(arguments, ours && arguments.text("appsecret").equals(APP_SECRET));
    }

    Reply validateUser(CaseInsensitiveJsonObject arguments) {
        return login(arguments, arguments.text("password").equals(PASSWORD));
    }

    Verdict checkHeaders(ReceivedRequest call) {
        if (call.header("X-Kd-Appkey").isEmpty()) {
            return Verdict.UNSIGNED;
        }
        String appData = decode(call.header("X-Kd-Appdata"));
        String[] parts = appData.split(",", -1);
        if (parts.length != 4) {
            return Verdict.BAD;
        }
        if (!parts[0].equals(ACCT_ID)) {
            return Verdict.WRONG_ACCOUNT;
        }
        boolean good = parts[1].equals(USER)
                && LANGUAGES.contains(parts[2])
                && call.header("X-Kd-Appkey").equals(APP_ID)
                && call.header("X-Kd-Signature").equals(SIGNATURES.application(appData))
                && passesGateway(call);
        return good ? Verdict.GOOD : Verdict.BAD;
    }

    private boolean passesGateway(ReceivedRequest call) {
        String timestamp = call.header("x-api-timestamp");
        String nonce = call.header("x-api-nonce");
        if (!timestamp.matches("\\d{1,13}") || nonce.isEmpty()) {
            return false;
        }
        // One vendor SDK sends seconds and the other milliseconds.
        long count = Long.parseLong(timestamp);
        return isFresh(timestamp.length() > 10 ? Instant.ofEpochMilli(count) : Instant.ofEpochSecond(count))
                && call.header("X-Api-ClientID").equals(SIGNATURES.clientId())
                && call.header("X-Api-Auth-Version").equals("2.0")
                && call.header("x-api-signheaders").equalsIgnoreCase("x-api-timestamp,x-api-nonce")
                && call.header("X-Api-Signature").equals(SIGNATURES.gateway(call.path(), nonce, timestamp));
    }

    private Reply login(CaseInsensitiveJsonObject arguments, boolean proven) {
        if (!arguments.text("acctID").equals(ACCT_ID)) {
            return failure(FAILURE, "数据中心不存在");
        }
        if (!LANGUAGES.contains(arguments.text("lcid"))) {
            return failure(FAILURE, "不支持的语言");
        }
        if (!proven || !arguments.text("username").equals(USER)) {
            return failure(WRONG_CREDENTIALS, "用户名、密码或应用凭据错误");
        }
        String session = sessions.open();
        ObjectNode body = Json.object().putNull("Message").put("LoginResultType", SUCCESS);
        body.putObject("Context").put("UserId", 100_001).put("UserName", USER);
        body.put("KDSVCSessionId", session).put("IsSuccessByAPI", true);
        return Sessions.withCookie(Reply.json(body), session);
    }

    private static Reply failure(int resultType, String message) {
        return Reply.json(Json.object()
                .put("Message", message)
                .put("LoginResultType", resultType)
                .putNull("Context")
                .putNull("KDSVCSessionId")
                .put("IsSuccessByAPI", false));
    }

    private boolean isFresh(Instant sent) {
        return Duration.between(sent, clock.instant()).abs().compareTo(maxClockSkew) <= 0;
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }
}
