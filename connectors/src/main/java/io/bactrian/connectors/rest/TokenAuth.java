package io.bactrian.connectors.rest;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.ReplyJsonPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A token that is fetched when first needed, and again whenever it stops working, whatever its stated life. */
final class TokenAuth implements RequestAuthenticator {
    private static final List<String> MESSAGES = List.of("error", "error_description", "message", "msg", "errmsg");

    private final Supplier<String> tokens;
    private final CredentialPlacement placement;
    private final Optional<ReplyCondition> expiredWhen;
    private @Nullable String token;

    TokenAuth(Supplier<String> tokens, CredentialPlacement placement, Optional<ReplyCondition> expiredWhen) {
        this.tokens = tokens;
        this.placement = placement;
        this.expiredWhen = expiredWhen;
    }

    @Override
    public synchronized RestRequest prove(RestRequest call) {
        if (token == null) {
            try {
                token = tokens.get();
            } catch (LostReplyFailure e) {
                // Only the login is in doubt, not the write that was waiting for it.
                throw new TransientFailure(Message.from(e), e.retryAfter());
            }
        }
        return placement.put(call, token);
    }

    @Override
    public synchronized boolean renewAfter(RestRequest proved, HttpReply reply) {
        boolean expired = reply.status() == 401
                || (expiredWhen.isPresent()
                        && !reply.start().isBlank()
                        && expiredWhen.get().holds(reply));
        // Another call may have fetched a new one meanwhile, which a further login could void.
        if (expired && token != null && placement.put(proved, token).equals(proved)) {
            token = null;
        }
        return expired;
    }

    /** The token in a login's reply. A refusal quotes only the reply's message: the rest may hold a token elsewhere. */
    static String read(HttpReply reply, ReplyJsonPath path, ConnectionContext context) {
        if (reply.status() == 400 || reply.status() == 401 || reply.status() == 403) {
            throw new FatalFailure(context.say("rest.login-refused-check-connection", reply.words()));
        }
        Object value = path.valueIn(reply.data(), context).orElse(null);
        String token = Values.text(value instanceof Map ? null : value);
        if (token.isBlank()) {
            Row body = Row.of(reply.data() instanceof Map<?, ?> fields ? fields : Map.of());
            String words = MESSAGES.stream()
                    .flatMap(name -> body.findIgnoringCase(name).stream())
                    .map(Values::text)
                    .collect(Collectors.joining("; "));
            throw new FatalFailure(
                    context.say("rest.login-refused-reply-no", path, words.isEmpty() ? "" : ": " + words));
        }
        return context.noteToken(token);
    }
}
