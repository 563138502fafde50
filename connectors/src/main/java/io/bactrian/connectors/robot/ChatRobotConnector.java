package io.bactrian.connectors.robot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.AlertNotifier;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.ConnectionErrorAdvice;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A chat group's robot. All report errors inside HTTP 200, and their addresses are secrets. */
public abstract class ChatRobotConnector extends Connector {
    private static final SettingsSchema SETTINGS =
            ConfigSchema.CONNECTION.needs("url").and("secret");

    /** Feishu also says so under its code for a bad body. */
    private static final Pattern TOO_FAST = Pattern.compile("(?i)too many|too fast|frequency limit|频繁");

    /** @param query added to the address's own */
    record Post(String query, Map<String, Object> body) {}

    private final int mostBytes;
    private final String codeField;
    private final Set<Integer> passingCodes;

    /**
     * @param codeField the reply's field that is 0 for success
     * @param passingCodes for too fast and busy
     */
    ChatRobotConnector(String type, int mostBytes, String codeField, Set<Integer> passingCodes) {
        super(type, new ConfigSchema(List.of(SETTINGS), List.of(), List.of(), List.of()));
        this.mostBytes = mostBytes;
        this.codeField = codeField;
        this.passingCodes = passingCodes;
    }

    abstract Post post(String text, Optional<String> secret, Instant now);

    static String sign(String key, String message) {
        return Base64.getEncoder().encodeToString(Digests.hmacSha256(key.getBytes(UTF_8), message.getBytes(UTF_8)));
    }

    @Override
    public Duration defaultTimeout() {
        return AlertNotifier.TIMEOUT;
    }

    @Override
    public final Connection open(Settings settings, ConnectionContext context) {
        URI url = address(settings.require("url"), context.secrets());
        Optional<String> secret =
                settings.find("secret").map(given -> context.secrets().add(given.text()));
        HttpCaller http = new HttpCaller(url, context);
        return AlertNotifier.connection(
                mostBytes, text -> judge(http.send(() -> request(url, post(text, secret, Instant.now()))), context));
    }

    private static HttpRequest request(URI url, Post post) {
        String query = Stream.of(Objects.toString(url.getRawQuery(), ""), post.query())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("&"));
        return new HttpRequest(
                "POST", url.getRawPath(), query, Map.of(), Optional.of(HttpRequest.Body.json(post.body())));
    }

    private void judge(HttpReply reply, ConnectionContext context) {
        Matcher code =
                Pattern.compile("\"" + codeField + "\"\\s*:\\s*(-?\\d{1,9})").matcher(reply.start());
        if (!code.find()) {
            throw reply.isSuccess()
                    ? new TransientFailure(context.say("robot.reply-not-robot", reply.excerpt()))
                    : reply.failure();
        }
        int number = Integer.parseInt(code.group(1));
        if (number != 0) {
            Message words = context.say("robot.the-robot-refused", reply.excerpt());
            boolean passing = passingCodes.contains(number)
                    || reply.status() == 429
                    || reply.status() >= 500
                    || TOO_FAST.matcher(reply.start()).find();
            Message cure =
                    ConnectionErrorAdvice.ofRefusal(words, reply).orElse(Message.of("robot.check-url-secret-keywords"));
            throw passing ? new TransientFailure(words) : new FatalFailure(Message.text(words, "; ", cure));
        }
    }

    private static URI address(Settings setting, SecretMasker secrets) {
        String text = secrets.add(setting.text().strip());
        try {
            URI url = new URI(text);
            if (text.matches("(?i)https?://[^/@?#]+([/?].*)?")) {
                secrets.add(StringUtils.substringAfterLast(text, text.contains("=") ? "=" : "/hook/"));
                return url;
            }
            throw setting.error("robot.must-robot-whole-webhook");
        } catch (URISyntaxException e) {
            throw setting.error("robot.must-robot-whole-webhook");
        }
    }
}
