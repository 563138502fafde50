package io.bactrian.routes.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.WebhookSource;
import io.bactrian.connectors.WebhookSource.Call;
import io.bactrian.connectors.WebhookSource.Receipt;
import io.bactrian.connectors.WebhookSource.Reply;
import io.bactrian.ledger.WebhookCallLog;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.service.Service;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.util.function.Suppliers;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes one call's reply, and its entry in the log of calls.
 *
 * @param request the body as the log shows it, made once and only if it is wanted
 */
record WebhookReplier(
        Scenario scenario,
        WebhookSource hook,
        Call call,
        InboxWriter log,
        Service.Listener listener,
        Supplier<String> request) {
    private static final int LOGGED_BYTES = 8192;

    WebhookReplier(Scenario scenario, WebhookSource hook, Call call, InboxWriter log, Service.Listener listener) {
        this(scenario, hook, call, log, listener, Suppliers.memorize(() -> maskedBody(scenario, call)));
    }

    /** A reply that is stored with the call's records, and given if they are queued. */
    record Prepared(Reply reply, WebhookCallLog.Envelope envelope) {}

    /** Nothing unless the log would show these records whole: so none that is long, or has a secret, outstays its write. */
    Optional<Prepared> prepare(Receipt queued, String records) {
        if (!WebhookCallLog.Envelope.fits(records, request.get())) {
            return Optional.empty();
        }
        Reply reply = hook.reply(queued, call);
        return Optional.of(
                new Prepared(reply, WebhookCallLog.Envelope.around(records, request.get(), excerpt(reply.body()))));
    }

    Reply reply(Prepared prepared) {
        listener.called(scenario.name(), 200);
        return prepared.reply;
    }

    Reply reply(Receipt receipt) {
        Reply reply = hook.reply(receipt, call);
        // A stranger's body is not kept.
        String body = receipt.status() == 401 || receipt.status() == 405 ? "" : request.get();
        log.log(new WebhookCallLog.Logged(
                scenario.name(), Instant.now(), receipt.status(), body, excerpt(reply.body())));
        listener.called(scenario.name(), receipt.status());
        return reply;
    }

    private static String maskedBody(Scenario scenario, Call call) {
        String body = new String(call.body(), 0, Math.min(call.body().length, 2 * LOGGED_BYTES), UTF_8);
        return StringUtils.abbreviate(scenario.secrets().maskBody(body), LOGGED_BYTES / 2);
    }

    private String excerpt(String text) {
        return StringUtils.abbreviate(scenario.secrets().mask(text), LOGGED_BYTES / 2);
    }
}
