package io.bactrian.routes.recheck;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Window;
import io.bactrian.ledger.KnownRecords;
import io.bactrian.ledger.MappingDigests;
import io.bactrian.ledger.MissingGroupMembers;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScratchLedger;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.TimeWindowRule;
import io.bactrian.routes.process.DuplicateKeyCheck;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;

/** Sends chosen records again: as a query or a file has them now, and from any other source as they were last read. */
public record RecordResender(RunLauncher launcher, Scenario scenario, Path stateFolder, Keys keying) {
    /** What the keys are. One record's source key may be another's key in the target. */
    public enum Keys {
        OF_EITHER_SYSTEM,
        OF_THE_SOURCE
    }

    private List<String> named(KnownRecords records, String key) {
        return keying == Keys.OF_THE_SOURCE
                ? List.copyOf(records.load(List.of(key)).keySet())
                : records.named(key);
    }

    /**
     * @throws ConfigException before anything is sent, if one of them is not found
     */
    public RunReport resend(List<String> keys) {
        if (scenario.replaces()) {
            throw new ConfigException("resend.target-is-replaced-whole");
        }
        long lastRun = launcher.ledger().history().lastEndedRun(scenario.name());
        KnownRecords known = launcher.ledger().records(scenario.name());
        Map<Boolean, List<String>> byUnknown = keys.stream()
                .distinct()
                .collect(Collectors.partitioningBy(key -> sourceKeys(key).isEmpty()));
        Set<String> unknown = new LinkedHashSet<>(requireNonNull(byUnknown.get(true)));
        boolean isAsked = scenario.input().origin().hasColumns();
        if (!unknown.isEmpty() && !(isAsked && scenario.groups().isEmpty())) {
            throw new ConfigException("resend.never-read", String.join(", ", unknown));
        }
        Map<String, SourceRecord> found = new LinkedHashMap<>();
        List<TrackedRecord> toRead = new ArrayList<>();
        for (TrackedRecord record : known.load(requireNonNull(byUnknown.get(false)).stream()
                        .flatMap(key -> sourceKeys(key).stream())
                        .toList())
                .values()) {
            stored(record)
                    .filter(any -> !isAsked)
                    .ifPresentOrElse(source -> found.put(record.sourceKey(), source), () -> toRead.add(record));
        }
        Set<String> wanted =
                toRead.stream().map(TrackedRecord::sourceKey).collect(Collectors.toCollection(LinkedHashSet::new));
        wanted.addAll(unknown);
        Optional<Window> lastSeen = unknown.isEmpty() ? spanOf(toRead, known) : Optional.empty();
        if (!wanted.isEmpty()) {
            found.putAll(read(wanted, unknown, lastSeen));
        }
        Optional<Window> span = Optional.of(new Window(
                        lastSeen.map(Window::start)
                                .orElse(scenario.input().window().from()),
                        launcher.clock().instant()))
                .filter(any -> !wanted.isEmpty() && scenario.isIncremental());
        Set<String> parts = chosenParts(keys);
        Set<RunOption> options =
                parts.isEmpty() ? Set.of(RunOption.RESEND, RunOption.CHOSEN_KEYS) : Set.of(RunOption.CHOSEN_KEYS);
        return launcher.run(
                scenario,
                new RunRequest.Given(
                        RunSummary.Kind.BACKFILL, found.values().iterator(), span, lastRun, parts, options));
    }

    /** None unless a key names one part of a record or of a group. The other parts then stay as they are. */
    private Set<String> chosenParts(List<String> keys) {
        KnownRecords wholes = launcher.ledger().records(scenario.name());
        KnownRecords parts = launcher.ledger().records(scenario.sentName());
        if (scenario.reshaping().isEmpty()
                || keys.stream().noneMatch(key -> named(wholes, key).isEmpty())) {
            return Set.of();
        }
        return keys.stream()
                .flatMap(key -> named(wholes, key).isEmpty()
                        ? named(parts, key).stream()
                        : named(wholes, key).stream().flatMap(whole -> parts.partsOf(whole).stream()))
                .collect(Collectors.toSet());
    }

    /** A bill stands for the record that it was split from, or for the members of its group. */
    private List<String> sourceKeys(String key) {
        KnownRecords known = launcher.ledger().records(scenario.name());
        List<String> own = named(known, key);
        if (!own.isEmpty() || scenario.reshaping().isEmpty()) {
            return own;
        }
        List<String> parts = named(launcher.ledger().records(scenario.sentName()), key).stream()
                .filter(part -> part.contains("|"))
                .toList();
        return scenario.groups().isEmpty()
                ? List.copyOf(known.load(parts.stream()
                                .map(part -> RecordKeys.split(part, 2).get(0))
                                .toList())
                        .keySet())
                : parts.stream()
                        .flatMap(part -> known.membersOf(StringUtils.substringBeforeLast(part, "|")).stream())
                        .toList();
    }

    /** Nothing if a later read may have brought what the stored record lacks, as when a filter now drops it. */
    private Optional<SourceRecord> stored(TrackedRecord record) {
        RecordLastRead last = record.lastRead().orElseThrow();
        boolean sameSteps = record.mappedWith()
                .hasStepsOf(MappingDigests.of(scenario.identity().stepsDigest(), ""));
        return record.letter()
                .map(SourceRecord::replayed)
                .or(() -> lastDelivered(record)
                        .filter(source -> scenario.isPushed()
                                || last.isOf(source.digest())
                                || (sameSteps && last.state() == RecordStatus.UNCHANGED)));
    }

    /** With whatever later calls have brought. */
    static Optional<SourceRecord> lastDelivered(TrackedRecord record) {
        return Optional.of(RecordSnapshot.of(record.snapshot()))
                .filter(snapshot -> !snapshot.source().isEmpty())
                .map(snapshot -> SourceRecord.of(
                        snapshot.newestSource(), Optional.empty(), Optional.of(record.sourceKey()), false));
    }

    private static Optional<Window> spanOf(List<TrackedRecord> records, KnownRecords known) {
        List<MissingGroupMembers.Span> spans = records.stream()
                .flatMap(record -> known.spanOf(record).stream())
                .toList();
        return spans.size() < records.size()
                ? Optional.empty()
                : spans.stream()
                        .map(span -> new Window(span.start(), span.end()))
                        .reduce((one, other) -> new Window(
                                ObjectUtils.min(one.start(), other.start()), ObjectUtils.max(one.end(), other.end())));
    }

    /**
     * A record that is still where it was last read has not changed. Only if one is not, the read goes on up to now.
     *
     * @param unknown those of the wanted keys that may also be the target's
     */
    private Map<String, SourceRecord> read(Set<String> wanted, Set<String> unknown, Optional<Window> lastSeen) {
        if (scenario.isPushed()) {
            throw new ConfigException("resend.not-kept", String.join(", ", wanted));
        }
        Map<String, SourceRecord> found = new LinkedHashMap<>();
        Set<String> lacking = new LinkedHashSet<>(wanted);
        Consumer<List<MappedRecord>> pick = records -> records.stream()
                .filter(record -> wanted.contains(record.sourceKey())
                        || unknown.contains(record.targetKey().value()))
                .forEach(record -> {
                    if (record.verdict().failure().equals(Optional.of(DuplicateKeyCheck.REASON))) {
                        throw new ConfigException(Message.text(record.sourceKey(), ": ", DuplicateKeyCheck.REASON));
                    }
                    found.put(
                            record.sourceKey(),
                            SourceRecord.of(
                                    record.source().source(),
                                    Optional.empty(),
                                    Optional.of(record.sourceKey()),
                                    false));
                    lacking.remove(record.sourceKey());
                    lacking.removeIf(key -> unknown.contains(key)
                            && key.equals(record.targetKey().value()));
                });
        Scenario reading =
                scenario.aimedAt(new NoWriteTarget(scenario.outputs().get(0).target(), false));
        try (ScratchLedger scratch = ScratchLedger.open(stateFolder)) {
            scratch.copyWhatIsLearnt(launcher.ledger(), scenario.name());
            // A query costs little, and may list every version of a record.
            boolean isQuery = scenario.input().origin().hasColumns();
            TimeWindowRule rule = isQuery
                    ? scenario.input().window().reachingNow()
                    : scenario.input().window();
            lastSeen.filter(any -> !isQuery)
                    .ifPresent(span -> launcher.runOn(
                                    scratch,
                                    reading,
                                    new RunRequest.Pull(
                                            Optional.of(span.start()),
                                            Optional.of(span.end()),
                                            Optional.empty(),
                                            Set.of(),
                                            RunRequest.Relocation.REFUSE),
                                    pick)
                            .requireDone());
            if (!lacking.isEmpty()) {
                Instant start = lastSeen.map(
                                span -> isQuery ? span.start() : span.end().minusSeconds(1))
                        .orElse(rule.from());
                launcher.runOn(scratch, reading.withWindow(rule.startingAt(start)), RunRequest.Pull.ORDINARY, pick)
                        .requireDone();
            }
        }
        if (!lacking.isEmpty()) {
            Message none = Message.of("resend.source-lacks", String.join(", ", lacking));
            throw new ConfigException(
                    scenario.groups().isEmpty() ? none : Message.text(none, Message.of("resend.member-is-gone")));
        }
        return found;
    }
}
