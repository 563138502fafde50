package io.bactrian.routes.read;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.bactrian.ledger.Inbox;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ThreadUtils;

/**
 * Reads what was pushed into the inbox, in order of arrival. An entry leaves only once it is settled; a large one takes
 * several pages.
 */
public final class InboxReader implements RecordReader {
    /** Then it lets go of the lock, so that a person's replay gets a turn. */
    private static final Duration LONGEST = Duration.ofSeconds(5);

    /** While calls keep coming, a few more are awaited, since a page costs four commits whatever its size. */
    private static final Duration GATHERING = Duration.ofMillis(25);

    private static final int WORTH_A_PAGE = 500;
    private static final int RECORDS_IN_A_PAGE = 5000;
    private static final int CHARACTERS_IN_A_PAGE = 1 << 20;
    private static final JsonFactory JSON = new JsonFactory();

    /** An entry of which a page has only the records up to a place. */
    private record Cut(long entry, int place) {}

    private final Inbox inbox;
    private final RunStore store;
    private final String scenario;
    private final long lastId;
    private final Instant deadline = Instant.now().plus(LONGEST);
    private final List<Long> entryOfEachRecord = new ArrayList<>();
    private List<String> sourceKeys = List.of();
    private final List<Inbox.Entry> finished = new ArrayList<>();
    private final Map<Long, Message> refusals = new HashMap<>();
    private Optional<Cut> cut = Optional.empty();
    private int characters;

    /** @param lastId of the calls that it may take */
    public InboxReader(Inbox inbox, RunStore store, String scenario, long lastId) {
        this.lastId = lastId;
        this.inbox = inbox;
        this.store = store;
        this.scenario = scenario;
    }

    @Override
    public boolean hasMore() {
        return inbox.hasAnyUpTo(scenario, lastId) && Instant.now().isBefore(deadline);
    }

    @Override
    public RecordPage fetch() {
        if (!finished.isEmpty() && cut.isEmpty() && inbox.backlog(scenario) < WORTH_A_PAGE) {
            ThreadUtils.sleepQuietly(GATHERING);
        }
        List<Inbox.Entry> entries = inbox.oldest(scenario, lastId);
        Inbox.Progress progress = inbox.progress(scenario);
        entryOfEachRecord.clear();
        finished.clear();
        refusals.clear();
        characters = 0;
        cut = Optional.empty();
        List<SourceRecord> inputs = new ArrayList<>();
        for (Inbox.Entry entry : entries) {
            if (!progress.refusal().isEmpty()) {
                refusals.put(entry.id(), progress.refusal());
            }
            cut = take(entry, progress.settled(), inputs);
            if (cut.isPresent()) {
                break;
            }
            finished.add(entry);
            progress = Inbox.Progress.NONE;
        }
        return new RecordPage(inputs, true, true);
    }

    /** Adds the records that are not settled, until the page is full. Only those become rows, which take much memory. */
    private Optional<Cut> take(Inbox.Entry entry, int settled, List<SourceRecord> inputs) {
        try (JsonParser parser = JSON.createParser(entry.records())) {
            parser.nextToken();
            for (int place = 0; parser.nextToken() == JsonToken.START_OBJECT; place++) {
                if (inputs.size() >= RECORDS_IN_A_PAGE || characters >= CHARACTERS_IN_A_PAGE) {
                    return Optional.of(new Cut(entry.id(), place));
                }
                int start = (int) parser.currentTokenLocation().getCharOffset();
                int end = (int) parser.skipChildren().currentLocation().getCharOffset();
                if (place >= settled) {
                    Object record = Json.reread(entry.records().substring(start, end));
                    inputs.add(
                            SourceRecord.pushed(Row.of((Map<?, ?>) requireNonNull(record)), entry.name(), place + 1));
                    entryOfEachRecord.add(entry.id());
                    characters += end - start;
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new IllegalStateException("stored JSON is damaged", e);
        }
    }

    @Override
    public void noteKeys(List<String> keys) {
        sourceKeys = keys;
    }

    @Override
    public ReadCompletion completion() {
        return ReadCompletion.Plain.NOTHING;
    }

    @Override
    public void checkpoint() {
        if (store.counts().dead() > 0) {
            Map<String, TrackedRecord> records = store.load(0, sourceKeys);
            for (int index = 0; index < sourceKeys.size(); index++) {
                Long entry = entryOfEachRecord.get(index);
                requireNonNull(records.get(sourceKeys.get(index)))
                        .letter()
                        .ifPresent(letter -> refusals.putIfAbsent(entry, letter.reason()));
            }
        }
        Inbox.Progress progress = cut.map(
                        at -> new Inbox.Progress(at.place(), refusals.getOrDefault(at.entry(), Message.NONE)))
                .orElse(Inbox.Progress.NONE);
        inbox.done(store, scenario, finished, refusals, progress);
    }
}
