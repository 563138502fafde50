package io.bactrian.connectors;

import io.bactrian.transforms.data.Json;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An origin that is called over HTTP. It judges and answers a call, and stores nothing. */
public non-sealed interface WebhookSource extends RecordOrigin {
    int MOST_BYTES = 4 << 20;

    /** @param headers found in any letter case */
    @SuppressWarnings("ArrayRecordComponent")
    record Call(String method, String path, Map<String, String> query, Map<String, String> headers, byte[] body) {
        public Optional<String> header(String name) {
            return Optional.ofNullable(headers.get(name)).filter(value -> !value.isBlank());
        }
    }

    /** What became of a call, as an HTTP status. */
    record Receipt(int status, String message, String id, int records) {
        public static Receipt refusal(int status, String message) {
            return new Receipt(status, message, "", 0);
        }

        public Reply plainly() {
            Map<String, Object> body = new LinkedHashMap<>();
            body.put("code", status == 200 ? 0 : status);
            body.put("message", message);
            body.put("id", id);
            body.put("records", records);
            return new Reply(status, "application/json", Json.write(body));
        }
    }

    record Reply(int status, String contentType, String body) {}

    /** A call that is not to be stored. */
    final class Refusal extends RuntimeException {

        private final int status;

        public Refusal(int status, String message) {
            super(message, null, false, false);
            this.status = status;
        }

        public Receipt receipt() {
            return Receipt.refusal(status, String.valueOf(getMessage()));
        }
    }

    /** After /hooks/. */
    String path();

    /** The most calls that may wait to be written. */
    int backlog();

    /** How long a caller is kept waiting for its records to be written; absent if it is answered once they are queued. */
    Optional<Duration> writeTimeout();

    /** No records for a test ping. */
    InboundMessage receive(Call call);

    /** The same, of a caller who is trusted already. */
    InboundMessage open(Call call);

    Reply reply(Receipt receipt, Call call);
}
