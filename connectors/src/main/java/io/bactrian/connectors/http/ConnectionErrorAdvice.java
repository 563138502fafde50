package io.bactrian.connectors.http;

import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What to do when a server cannot be reached, or will not let us in. */
public final class ConnectionErrorAdvice {
    /** Below this, no vendor is known to refuse a signed time. */
    static final Duration HARMLESS_SKEW = Duration.ofMinutes(2);

    private static final Pattern ALLOW_LIST = Pattern.compile(
            "(?i)白名单|(white|allow).?list|(?<![a-z])ip(?![a-z]).{0,40}(not allowed|denied|不允许|限制|禁止|未授权)");

    private ConnectionErrorAdvice() {}

    /** Present if the refusal's words, or the server's clock, tell more than that the credentials may be wrong. */
    public static Optional<Message> ofRefusal(Message words, HttpReply reply) {
        return allowList(words)
                .or(() -> reply.serverTime()
                        .flatMap(ConnectionErrorAdvice::skew)
                        .map(skew -> Message.of("http.set-right-check-credentials", skew)));
    }

    public static Optional<Message> allowList(Message words) {
        return Optional.of(Message.of("http.add-machine-public-ip"))
                .filter(any -> ALLOW_LIST.matcher(words.toString()).find());
    }

    /** @param serverTime as of just now */
    static Optional<Message> skew(Instant serverTime) {
        Duration ahead = Duration.between(serverTime, Instant.now());
        String span = Durations.print(ahead.abs().plusSeconds(30).truncatedTo(ChronoUnit.MINUTES));
        Message skew = ahead.isNegative()
                ? Message.of("http.machine-clock-behind-server", span)
                : Message.of("http.machine-clock-ahead-server", span);
        return ahead.abs().compareTo(HARMLESS_SKEW) > 0 ? Optional.of(skew) : Optional.empty();
    }

    static Message ofUnreachable(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return Message.of("http.no-such-host-check");
        }
        return failure instanceof ConnectException
                ? Message.of("http.connection-refused-check-connection")
                : Message.of("http.no-answer-check-connection");
    }

    static Message ofTls(SSLException failure) {
        if (ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof CertificateExpiredException
                        || cause instanceof CertificateNotYetValidException)) {
            return Message.of("http.certificate-expired-not-valid");
        }
        String words = String.valueOf(failure.getMessage());
        if (failure instanceof SSLPeerUnverifiedException
                || words.matches("(?s)No (subject alternative|name matching).*")) {
            return Message.of("http.certificate-another-name-put");
        }
        if (ExceptionUtils.stream(failure).anyMatch(CertificateException.class::isInstance)) {
            return Message.of("http.certificate-not-trusted-get");
        }
        return Message.of("http.if-server-does-not", words);
    }

    /** An SSLException of another kind may come after the request has gone. */
    static boolean isHandshake(SSLException failure) {
        return failure instanceof SSLHandshakeException
                || failure instanceof SSLPeerUnverifiedException
                || String.valueOf(failure.getMessage()).contains("unrecognized SSL message");
    }
}
