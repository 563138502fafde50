package io.bactrian.routes.reading;

import static java.util.Objects.requireNonNull;

import io.bactrian.ledger.Inbox;
import io.bactrian.ledger.RunLog;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.delivery.Arrival;
import io.bactrian.routes.delivery.Closing;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ThreadUtils;

/** Feeds a run with what was pushed into the inbox, in order of arrival. An entry leaves only once it is settled. */
public final class Draining implements Feed {
    /** Then it lets go of the lock, so that a person's replay gets a turn. */
    private static final Duration LONGEST = Duration.ofSeconds(5);

    /** While calls keep coming, a few more are awaited, since a load costs four commits whatever its size. */
    private static final Duration GATHERING = Duration.ofMillis(25);

    private static final int WORTH_A_LOAD = 500;

    private final Inbox inbox;
    private final RunLog log;
    private final String scenario;
    private final long lastId;
    private final Instant deadline = Instant.now().plus(LONGEST);
    private final List<Long> entryOfEachRecord = new ArrayList<>();
    private List<String> sourceKeys = List.of();
    private List<Inbox.Entry> entries = List.of();

    /** @param lastId of the calls that it may take */
    public Draining(Inbox inbox, RunLog log, String scenario, long lastId) {
        this.lastId = lastId;
        this.inbox = inbox;
        this.log = log;
        this.scenario = scenario;
    }

    @Override
    public boolean hasMore() {
        return inbox.hasAnyUpTo(scenario, lastId) && Instant.now().isBefore(deadline);
    }

    @Override
    public Load fetch() {
        if (!entries.isEmpty() && inbox.backlog(scenario) < WORTH_A_LOAD) {
            ThreadUtils.sleepQuietly(GATHERING);
        }
        entries = inbox.oldest(scenario, lastId);
        entryOfEachRecord.clear();
        List<Arrival> arrivals = new ArrayList<>();
        for (Inbox.Entry entry : entries) {
            List<?> records = (List<?>) requireNonNull(Json.reread(entry.records()));
            for (int place = 0; place < records.size(); place++) {
                arrivals.add(Arrival.pushed(Row.of((Map<?, ?>) records.get(place)), entry.id(), place + 1));
                entryOfEachRecord.add(entry.id());
            }
        }
        return new Load(arrivals, true, true);
    }

    @Override
    public void admitted(List<String> keys) {
        sourceKeys = keys;
    }

    @Override
    public Closing closing() {
        return Closing.Plain.NOTHING;
    }

    @Override
    public void checkpoint() {
        Map<Long, String> refusals = new HashMap<>();
        if (log.counts().dead() > 0) {
            Map<String, TrackedRecord> records = log.recall(0, sourceKeys);
            for (int index = 0; index < sourceKeys.size(); index++) {
                Long entry = entryOfEachRecord.get(index);
                requireNonNull(records.get(sourceKeys.get(index)))
                        .letter()
                        .ifPresent(letter -> refusals.putIfAbsent(entry, letter.reason()));
            }
        }
        inbox.done(log, scenario, entries, refusals);
    }
}
