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
import org.apache.commons.lang3.StringUtils;

/** Makes one call's reply, and its entry in the log of calls. */
record WebhookReplier(Scenario scenario, WebhookSource hook, Call call, InboxWriter log, Service.Listener listener) {
    private static final int LOGGED_BYTES = 8192;

    /** A reply that is stored with the call's records, and given if they are queued. */
    record Prepared(Reply reply, WebhookCallLog.Envelope envelope) {}

    /** Nothing unless the log would show these records whole: so none that is long, or has a secret, outstays its write. */
    Optional<Prepared> prepare(Receipt queued, String records) {
        String request = request();
        if (!WebhookCallLog.Envelope.fits(records, request)) {
            return Optional.empty();
        }
        Reply reply = hook.reply(queued, call);
        return Optional.of(
                new Prepared(reply, WebhookCallLog.Envelope.around(records, request, excerpt(reply.body()))));
    }

    Reply reply(Prepared prepared) {
        listener.called(scenario.name(), 200);
        return prepared.reply;
    }

    Reply reply(Receipt receipt) {
        Reply reply = hook.reply(receipt, call);
        // A stranger's body is not kept.
        String request = receipt.status() == 401 || receipt.status() == 405 ? "" : request();
        log.log(new WebhookCallLog.Logged(
                scenario.name(), Instant.now(), receipt.status(), request, excerpt(reply.body())));
        listener.called(scenario.name(), receipt.status());
        return reply;
    }

    private String request() {
        String body = new String(call.body(), 0, Math.min(call.body().length, 2 * LOGGED_BYTES), UTF_8);
        return StringUtils.abbreviate(scenario.secrets().maskBody(body), LOGGED_BYTES / 2);
    }

    private String excerpt(String text) {
        return StringUtils.abbreviate(scenario.secrets().mask(text), LOGGED_BYTES / 2);
    }
}
