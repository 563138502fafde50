package io.bactrian.routes.recheck;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.Finding;
import io.bactrian.ledger.FindingStore;
import io.bactrian.ledger.KnownRecords;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.process.DuplicateKeyCheck;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The records that a recheck has read, and that the ledger lacks or has in another version. Only those are sent. */
final class MissedRecords {
    private final RunLauncher launcher;
    private final Scenario scenario;
    private final SourceRereading read;
    private final KnownRecords known;
    private final RecordSpool spool;
    private final ScenarioState state;
    private final long lastRun;

    /** Whether a record that was read before an edit of the source's settings has come again just the same. */
    private boolean keepsShape;

    private long unsure;

    MissedRecords(RunLauncher launcher, Scenario scenario, ScenarioState state, SourceRereading read, Path folder) {
        this.state = state;
        this.launcher = launcher;
        this.scenario = scenario;
        this.read = read;
        this.known = launcher.ledger().records(scenario.name());
        this.spool = new RecordSpool(folder);
        this.lastRun = launcher.ledger().history().lastEndedRun(scenario.name());
    }

    void note(List<MappedRecord> page, Instant readUpTo) {
        List<String> keys = page.stream().map(MappedRecord::sourceKey).toList();
        Map<String, TrackedRecord> records = known.load(keys);
        Set<String> members =
                scenario.groups().isEmpty() ? Set.of() : known.groupsOf(keys).keySet();
        keepsShape |= page.stream()
                .anyMatch(mapped -> Optional.ofNullable(records.get(mapped.sourceKey()))
                        .filter(record -> isOfOtherSettings(record) && hasMet(record, mapped))
                        .isPresent());
        List<MappedRecord> missed = new ArrayList<>();
        List<Finding> found = new ArrayList<>();
        for (MappedRecord mapped : page) {
            Optional<TrackedRecord> record = Optional.ofNullable(records.get(mapped.sourceKey()));
            Optional<Finding> finding = objection(mapped, record);
            boolean hasLeftItsGroup = !scenario.groups().isEmpty()
                    && !members.contains(mapped.sourceKey())
                    && record.filter(MissedRecords::wasSent).isPresent();
            if (finding.isPresent()
                    && finding.get().kind() == Finding.Kind.DIFFERENT
                    && record.filter(this::mayOnlyLookChanged).isPresent()) {
                unsure++;
            } else if (finding.isPresent()) {
                found.add(finding.get());
            } else if (!mapped.verdict().failure().equals(Optional.of(DuplicateKeyCheck.REASON))
                    && (hasLeftItsGroup
                            || record.filter(same -> hasMet(same, mapped)).isEmpty())) {
                missed.add(mapped);
            }
        }
        FindingStore findings = launcher.ledger().findings();
        List<String> sound = findings.of(scenario.name(), keys).values().stream()
                .filter(MissedRecords::isOfSource)
                .map(Finding::sourceKey)
                .filter(key ->
                        found.stream().noneMatch(finding -> finding.sourceKey().equals(key)))
                .toList();
        findings.update(scenario.name(), found, sound, launcher.clock().instant());
        spool.add(missed, readUpTo);
    }

    private boolean isOfOtherSettings(TrackedRecord record) {
        return state.askedOtherwise(
                record.lastRead().orElseThrow().readIn(), scenario.input().selection());
    }

    /** An edit of the source's settings, such as one more column in its query, changes every record. */
    private boolean mayOnlyLookChanged(TrackedRecord record) {
        return !keepsShape && isOfOtherSettings(record);
    }

    /** How many were not sent, since an edit may be all that has changed them. */
    long unsure() {
        return unsure;
    }

    private static boolean wasSent(TrackedRecord record) {
        return record.lastRead()
                .filter(last -> last.state() == RecordStatus.DELIVERED || last.state() == RecordStatus.UNCHANGED)
                .isPresent();
    }

    /** Whether it is this class's finding, which no look at the target can close. */
    static boolean isOfSource(Finding finding) {
        return finding.kind() == Finding.Kind.UNMAPPED || finding.detail().has("recheck.changed-but-not-sent");
    }

    /** A run that was cut off has read some records, and done nothing with them. */
    private static boolean hasMet(TrackedRecord record, MappedRecord mapped) {
        return record.lastRead()
                .filter(last -> last.isOf(mapped.sourceDigest()) && last.state() != RecordStatus.PENDING)
                .isPresent();
    }

    /** Why a person must decide on it. */
    private Optional<Finding> objection(MappedRecord mapped, Optional<TrackedRecord> record) {
        String key = StringUtils.defaultIfEmpty(mapped.targetKey().value(), mapped.sourceKey());
        long readIn = record.flatMap(TrackedRecord::lastRead)
                .map(RecordLastRead::readIn)
                .orElse(0L);
        if (readIn > lastRun || record.flatMap(TrackedRecord::letter).isPresent()) {
            return Optional.empty();
        }
        if (mapped.verdict().failure().equals(Optional.of(DuplicateKeyCheck.REASON))) {
            return Optional.of(new Finding(
                    mapped.sourceKey(),
                    key,
                    Finding.Kind.UNMAPPED,
                    DuplicateKeyCheck.REASON,
                    Optional.empty(),
                    readIn,
                    Optional.empty()));
        }
        // With its version in the words, a second change is a new finding.
        Message detail = Message.of("recheck.changed-but-not-sent", StringUtils.left(mapped.sourceDigest(), 6));
        return record.filter(sent -> !canUpdate() && !hasMet(sent, mapped) && wouldBeSentAgain(sent, mapped))
                .map(any -> new Finding(
                        mapped.sourceKey(),
                        key,
                        Finding.Kind.DIFFERENT,
                        detail,
                        Optional.empty(),
                        readIn,
                        Optional.empty()));
    }

    private boolean canUpdate() {
        TargetSpec spec = scenario.outputs().get(0).spec();
        return spec.keying() != TargetSpec.Keying.NONE && !spec.has(TargetSpec.Feature.ONLY_CREATES);
    }

    private static boolean wouldBeSentAgain(TrackedRecord record, MappedRecord mapped) {
        if (mapped.verdict() instanceof MappedRecord.Pieces) {
            return wasSent(record);
        }
        return record.targetState().inTarget()
                && record.targetState().digest().isPresent()
                && mapped.send()
                        .filter(send -> !record.targetState().holds(send.digest()))
                        .isPresent();
    }

    /** Nothing if none was missed. */
    Optional<RunReport> deliver() {
        try (Stream<List<RecordSpool.Entry>> pages = spool.newest(read.records(scenario.name()))) {
            Iterator<SourceRecord> records = pages.flatMap(
                            page -> RecordSpool.Entry.filter(page, known, this::isCertain).stream())
                    .map(RecordSpool.Entry::record)
                    .iterator();
            Optional<Window> span = Optional.of(read.span()).filter(any -> scenario.isIncremental());
            return records.hasNext()
                    ? Optional.of(launcher.run(
                                    scenario,
                                    new RunRequest.Given(
                                            RunSummary.Kind.RECHECK, records, span, lastRun, Set.of(), Set.of()))
                            .requireDone())
                    : Optional.empty();
        }
    }

    private boolean isCertain(RecordSpool.Entry entry, Optional<TrackedRecord> record) {
        boolean isWhole = read.cutShort().isEmpty();
        // With no window, each ordinary run reads all, and only such a run can tell that a member has gone.
        if (!scenario.groups().isEmpty()
                && !(scenario.isIncremental()
                        && (isWhole || entry.readUpTo() < read.readUpTo().toEpochMilli()))) {
            return false;
        }
        if (record.isEmpty()) {
            return true;
        }
        if (mayOnlyLookChanged(record.get())) {
            unsure++;
            return false;
        }
        // A source that lists every version may have given the ledger a later one than this read has reached.
        return known.spanOf(record.get())
                .map(span -> !span.end().isAfter(isWhole ? read.span().end() : read.readUpTo()))
                .orElse(isWhole);
    }

    /**
     * When those that were delivered had changed, of those that no ordinary run would have read any more.
     *
     * @param passed where the next ordinary run begins
     */
    LongSummaryStatistics lateOnes(long run, Instant passed) {
        try (Stream<List<RecordSpool.Entry>> pages = spool.newest(read.records(scenario.name()))) {
            return pages.flatMap(page -> RecordSpool.Entry.filter(
                            page,
                            known,
                            (entry, record) -> record.flatMap(TrackedRecord::lastRead)
                                    .filter(last -> last.run() == run && last.state() == RecordStatus.DELIVERED)
                                    .isPresent())
                            .stream())
                    .flatMap(
                            entry -> read.changeTimes().of(Row.fromJson(entry.json())).stream()
                                    .max(Comparator.naturalOrder())
                                    .stream())
                    .filter(passed::isAfter)
                    .mapToLong(Instant::toEpochMilli)
                    .summaryStatistics();
        }
    }
}
