package io.bactrian.connectors.rest;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks for the pages of one selection, and for pages that may not exist. */
record PageRequester(
        RestClient client,
        RequestTemplate request,
        ReplyRecordsReader records,
        PagingStrategy paging,
        ReadRequest selection) {
    private static final Set<Integer> NO_SUCH_PAGE = Set.of(400, 404, 416, 422);

    /** A server that takes longer has most likely given up on a page that it does have. */
    private static final Duration SLOWEST_REFUSAL = Duration.ofSeconds(5);

    ReplyRecordsReader.Found read(PageCursor cursor) {
        return records.in(send(cursor, Map.of()));
    }

    /** The second row alone, as a page of its own. */
    ReplyRecordsReader.Found secondRow(PageCursor first) {
        return records.in(send(first.after(1, Optional.empty()), Map.of(PagingStrategy.SIZE, 1)));
    }

    /** Nothing if the status says that there is no such page. */
    Optional<ReplyRecordsReader.Found> readUnlessAbsent(PageCursor cursor) {
        return unlessAbsent(send(cursor, Map.of()));
    }

    /**
     * Many APIs answer a page that they do not have as they answer in an outage. It is taken to be absent only if it is
     * refused three times, and a page that does exist is served in between.
     */
    Optional<ReplyRecordsReader.Found> readUnlessRefused(PageCursor cursor, PageCursor existing) {
        for (int refusals = 0; refusals < 3; refusals++) {
            if (refusals == 2) {
                read(existing);
            }
            long start = System.nanoTime();
            int status = 0;
            try {
                RequestAndReply answer = send(cursor, Map.of());
                status = answer.reply().status();
                return unlessAbsent(answer);
            } catch (TransientFailure e) {
                boolean refused =
                        e instanceof LostReplyFailure lost ? status == 500 || lost.isHangUp() : status / 100 == 2;
                if (!refused || System.nanoTime() - start > SLOWEST_REFUSAL.toNanos()) {
                    throw e;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<ReplyRecordsReader.Found> unlessAbsent(RequestAndReply answer) {
        return NO_SUCH_PAGE.contains(answer.reply().status()) ? Optional.empty() : Optional.of(records.in(answer));
    }

    /** For a call that the scenario does not plainly ask for: its failure says why it was made. */
    static <T> T explained(Message why, Supplier<T> calls) {
        try {
            return calls.get();
        } catch (TransientFailure | FatalFailure e) {
            Message words = Message.text(Message.from(e), why);
            throw e instanceof TransientFailure passing && passing.isWorthRetrying()
                    ? new TransientFailure(words, passing.retryAfter())
                    : new FatalFailure(words);
        }
    }

    private RequestAndReply send(PageCursor cursor, Map<String, Object> overrides) {
        Map<String, @Nullable Object> variables =
                selection.variables(client.context().zone());
        variables.putAll(paging.variables(cursor));
        variables.putAll(overrides);
        return client.send(() -> {
            RestRequest call = request.fill(Row.of(Map.of()), variables);
            return paging.link(cursor).map(link -> client.follow(call, link)).orElse(call);
        });
    }
}
