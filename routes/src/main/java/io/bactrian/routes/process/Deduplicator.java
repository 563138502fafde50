package io.bactrian.routes.process;

import static java.util.Objects.requireNonNull;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Notes each record as read, and lets through those that are news: not repeats, and not older than what is known. */
public final class Deduplicator {
    /** Where some records stand in the source's replies. */
    public enum PagePosition {
        NEW_PASS,
        NEW_REPLY,
        /** A page under which rows may shift, so that there will be another pass. */
        SHIFTING_REPLY,
        /** They are more of the reply that the last ones were of. */
        SAME_REPLY
    }

    private final TargetContext context;
    private final RecordMapper mapper;
    private final DuplicateKeyCheck repeatedKeys;
    private final Predicate<PendingWrite> hasOtherResult;

    /** @param hasOtherResult whether this run was to send, or has sent, something else for a record that it reads again */
    Deduplicator(TargetContext context, RecordMapper mapper, Predicate<PendingWrite> hasOtherResult) {
        this.context = context;
        this.mapper = mapper;
        this.repeatedKeys = new DuplicateKeyCheck(context);
        this.hasOtherResult = hasOtherResult;
    }

    /** With no key, two identical rows are still two records: the second is known as the second of its kind. */
    List<MappedRecord> identify(List<MappedRecord> page, PagePosition place) {
        if (!context.scenario().isKeyless()) {
            return repeatedKeys.checkPage(page, place);
        }
        List<Integer> numbers = !page.isEmpty()
                        && page.stream()
                                .allMatch(record -> record.source().identity().isPresent())
                ? List.of()
                : context.store()
                        .staging()
                        .number(page.stream().map(MappedRecord::sourceDigest).toList(), place == PagePosition.NEW_PASS);
        return IntStream.range(0, page.size())
                .mapToObj(index -> page.get(index)
                        .keyed(page.get(index)
                                .source()
                                .identity()
                                .orElseGet(() -> page.get(index).sourceDigest() + "#" + numbers.get(index))))
                .toList();
    }

    /** Of each key, only the last that is news. */
    List<PendingWrite> deduplicate(List<MappedRecord> page) {
        Map<String, TrackedRecord> records = context.store()
                .load(0, page.stream().map(MappedRecord::sourceKey).toList());
        PartialRecordMerger partial = new PartialRecordMerger(context, mapper);
        Map<String, PendingWrite> news = new LinkedHashMap<>(2 * page.size());
        LedgerChanges changes = new LedgerChanges();
        for (MappedRecord mapped : partial.complete(page, records)) {
            TrackedRecord record = requireNonNull(records.get(mapped.sourceKey()));
            Optional<RecordLastRead> last = record.lastRead();
            PendingWrite earlier = news.get(mapped.sourceKey());
            PendingWrite write = pending(record, mapped, earlier == null ? last : earlier.previous());
            if (last.isEmpty() || isNews(write, last.get(), changes)) {
                write = repeatedKeys.check(write, earlier == null && write.isRepeat() && hasOtherResult.test(write));
                write.markRead(changes);
                noteLetter(write, changes);
                news.remove(mapped.sourceKey());
                if (isStillDiscarded(write, last)) {
                    record.apply(new RecordTransition.Settled(RecordStatus.DISCARDED));
                } else {
                    partial.remember(write);
                    news.put(mapped.sourceKey(), write);
                }
            }
        }
        news.values().forEach(mapper::count);
        // The next stage writes at once, and the two can share a commit.
        context.store().commitSoon(changes);
        return List.copyOf(news.values());
    }

    private PendingWrite pending(TrackedRecord record, MappedRecord mapped, Optional<RecordLastRead> previous) {
        boolean delivered = previous.filter(
                        last -> last.run() == context.store().id() && last.state() == RecordStatus.DELIVERED)
                .isPresent();
        return new PendingWrite(context, record, record, mapped, previous, delivered);
    }

    /** False for a repeat of what this run has read, and for anything older than what the ledger has seen. */
    private boolean isNews(PendingWrite write, RecordLastRead last, LedgerChanges changes) {
        TrackedRecord record = write.record();
        boolean again = last.run() == context.store().id();
        Optional<String> version = write.mapped().version();
        boolean versioned = version.isPresent() && last.version().isPresent();
        boolean older = versioned
                ? VersionOrder.isOlder(
                        version.get(), last.version().get(), context.scenario().zone())
                : write.replayed()
                        .filter(letter -> letter.readIn() < last.readIn())
                        .isPresent();
        if (!older) {
            return !again
                    || !last.isOf(write.mapped().sourceDigest())
                    || write.replayed().isPresent();
        }
        write.replayed().ifPresent(letter -> changes.close(letter, DeadLetter.Closing.SUPERSEDED, context.now()));
        if (!again) {
            record.apply(new RecordTransition.ReadOlder(context.store().id()));
            changes.save(record);
        }
        return false;
    }

    /** From here on this read stands for the record, in place of any that is parked. */
    private void noteLetter(PendingWrite write, LedgerChanges changes) {
        TrackedRecord record = write.record();
        write.replayed()
                .filter(letter -> !letter.key().equals(record.sourceKey()))
                .ifPresent(letter -> changes.adoptLetter(record, letter, context.now()));
        changes.refreshLetter(record, write.input().json());
    }

    private boolean isStillDiscarded(PendingWrite write, Optional<RecordLastRead> last) {
        return write.replayed().isEmpty()
                && !context.has(RunOption.RESEND)
                && last.filter(seen -> seen.state() == RecordStatus.DISCARDED
                                && seen.isOf(write.mapped().sourceDigest()))
                        .isPresent();
    }

    Optional<String> sharedKey() {
        return repeatedKeys.sharedKey();
    }
}
