package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.ledger.Changes;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LastRead;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Notes each record as read, and lets through those that are news: not repeats, and not older than what is known. */
public final class Register {
    /** Where some records stand in the source's replies. */
    public enum Place {
        NEW_PASS,
        NEW_REPLY,
        /** A page under which rows may shift, so that there will be another pass. */
        SHIFTING_REPLY,
        /** They are more of the reply that the last ones were of. */
        SAME_REPLY
    }

    private final Desk desk;
    private final Mapper mapper;
    private final RepeatedKeys repeatedKeys;
    private final Predicate<Parcel> hasOtherResult;

    /** @param hasOtherResult whether this run was to send, or has sent, something else for a record that it reads again */
    Register(Desk desk, Mapper mapper, Predicate<Parcel> hasOtherResult) {
        this.desk = desk;
        this.mapper = mapper;
        this.repeatedKeys = new RepeatedKeys(desk);
        this.hasOtherResult = hasOtherResult;
    }

    /** With no key, two identical rows are still two records: the second is known as the second of its kind. */
    List<Mapped> identify(List<Mapped> page, Place place) {
        if (!desk.scenario().isKeyless()) {
            return repeatedKeys.checkPage(page, place);
        }
        List<Integer> numbers = !page.isEmpty()
                        && page.stream()
                                .allMatch(record -> record.source().identity().isPresent())
                ? List.of()
                : desk.log()
                        .staging()
                        .number(page.stream().map(Mapped::sourceDigest).toList(), place == Place.NEW_PASS);
        return IntStream.range(0, page.size())
                .mapToObj(index -> page.get(index)
                        .keyed(page.get(index)
                                .source()
                                .identity()
                                .orElseGet(() -> page.get(index).sourceDigest() + "#" + numbers.get(index))))
                .toList();
    }

    /** Of each key, only the last that is news. */
    List<Parcel> deduplicate(List<Mapped> page) {
        Map<String, TrackedRecord> records =
                desk.log().recall(0, page.stream().map(Mapped::sourceKey).toList());
        PartialRecords partial = new PartialRecords(desk, mapper);
        Map<String, Parcel> news = new LinkedHashMap<>(2 * page.size());
        Changes changes = new Changes();
        for (Mapped mapped : partial.complete(page, records)) {
            TrackedRecord record = requireNonNull(records.get(mapped.sourceKey()));
            Optional<LastRead> last = record.sighting();
            Parcel earlier = news.get(mapped.sourceKey());
            Parcel parcel = pending(record, mapped, earlier == null ? last : earlier.previous());
            if (last.isEmpty() || isNews(parcel, last.get(), changes)) {
                parcel =
                        repeatedKeys.check(parcel, earlier == null && parcel.isRepeat() && hasOtherResult.test(parcel));
                parcel.markRead(changes);
                noteLetter(parcel, changes);
                news.remove(mapped.sourceKey());
                if (isStillDiscarded(parcel, last)) {
                    record.apply(new RecordEvent.Settled(State.DISCARDED));
                } else {
                    partial.remember(parcel);
                    news.put(mapped.sourceKey(), parcel);
                }
            }
        }
        news.values().forEach(mapper::count);
        // The next stage writes at once, and the two can share a commit.
        desk.log().commitSoon(changes);
        return List.copyOf(news.values());
    }

    private Parcel pending(TrackedRecord record, Mapped mapped, Optional<LastRead> previous) {
        boolean delivered = previous.filter(last -> last.run() == desk.log().id() && last.state() == State.DELIVERED)
                .isPresent();
        return new Parcel(desk, record, record, mapped, previous, delivered);
    }

    /** False for a repeat of what this run has read, and for anything older than what the ledger has seen. */
    private boolean isNews(Parcel parcel, LastRead last, Changes changes) {
        TrackedRecord record = parcel.record();
        boolean again = last.run() == desk.log().id();
        boolean older = last.version()
                .flatMap(known -> parcel.mapped()
                        .version()
                        .map(version ->
                                Versions.isOlder(version, known, desk.scenario().zone())))
                .orElseGet(() -> parcel.replayed()
                        .filter(letter -> letter.readIn() < last.readIn())
                        .isPresent());
        if (!older) {
            return !again
                    || !last.sourceDigest().equals(parcel.mapped().sourceDigest())
                    || parcel.replayed().isPresent();
        }
        parcel.replayed().ifPresent(letter -> changes.close(letter, DeadLetter.Closing.SUPERSEDED, desk.now()));
        if (!again) {
            record.apply(new RecordEvent.ReadOlder(desk.log().id()));
            changes.save(record);
        }
        return false;
    }

    /** From here on this read stands for the record, in place of any that is parked. */
    private void noteLetter(Parcel parcel, Changes changes) {
        TrackedRecord record = parcel.record();
        parcel.replayed()
                .filter(letter -> !letter.key().equals(record.sourceKey()))
                .ifPresent(letter -> changes.adoptLetter(record, letter, desk.now()));
        changes.refreshLetter(record, parcel.arrival().json());
    }

    private boolean isStillDiscarded(Parcel parcel, Optional<LastRead> last) {
        return parcel.replayed().isEmpty()
                && !desk.has(Licence.RESEND)
                && last.filter(seen -> seen.state() == State.DISCARDED
                                && seen.sourceDigest().equals(parcel.mapped().sourceDigest()))
                        .isPresent();
    }

    Optional<String> sharedKey() {
        return repeatedKeys.sharedKey();
    }
}
