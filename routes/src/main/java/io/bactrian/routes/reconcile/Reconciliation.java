package io.bactrian.routes.reconcile;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.Fetching;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeliveredRecords;
import io.bactrian.ledger.Finding;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScratchLedger;
import io.bactrian.ledger.TargetState;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Compares a scenario's source with its first target. It is an ordinary run, with its paging, look-ups and groups, into a
 * target that only compares, and on a ledger of its own, which keeps what memory could not.
 */
public final class Reconciliation implements AutoCloseable {

    private final Scenario scenario;
    private final Target target;
    private final TargetSession session;
    private final DeliveredRecords delivered;
    private final ScratchLedger store;
    private final Ledger scratch;
    private final RunLauncher launcher;
    private final Optional<String> by;
    private final Findings findings;

    /** @param by a field of the mapped record, or else of the source's, to give totals by */
    public Reconciliation(RunLauncher launcher, Scenario scenario, Path stateFolder, Optional<String> by) {
        this.scenario = scenario;
        this.launcher = launcher;
        this.by = by;
        this.target = scenario.outputs().get(0).target();
        this.session = target.open();
        this.delivered = launcher.ledger().deliveries();
        ((Comparing) session).recall(delivered.targetState(scenario.name()));
        this.store = ScratchLedger.open(stateFolder);
        this.scratch = store.ledger();
        this.findings = new Findings(store.folder());
    }

    public static void requirePossible(Scenario scenario) {
        if (scenario.isPushed()) {
            throw scenario.input().location().error("check.reconcile-needs-source-can");
        }
        if (!scenario.outputs().get(0).spec().has(TargetSpec.Feature.COMPARES)) {
            throw scenario.outputs().get(0).location().error("check.reconcile-needs-target-can");
        }
    }

    /** With neither end, all time. */
    public Findings compare(Optional<Instant> from, Optional<Instant> to) {
        RunSummary run = read(from, to, Optional.of(session));
        scratch.deliveries().forEachPage(scenario.name(), this::noteComparisons);
        if (by.isPresent() && findings.byChosen().keySet().equals(Set.of(""))) {
            throw new ConfigException("statement.no-record-has-field", by.get());
        }
        noteUnmapped();
        findings.noteRead(run);
        Window period = new Window(
                from.flatMap(any -> run.windowStart()).orElse(Instant.MIN),
                to.flatMap(any -> run.windowEnd()).orElse(Instant.MAX));
        readOutside(run, period);
        delivered.forEachPage(scenario.name(), page -> noteExtras(unseen(page, period)));
        return findings;
    }

    private RunSummary read(Optional<Instant> from, Optional<Instant> to, Optional<TargetSession> compared) {
        return launcher.runOn(
                        store,
                        scenario.aimedAt(
                                new CompareOnlyTarget(target, compared, compared.isPresent() && to.isPresent())),
                        new RunRequest.Pull(from, to, Optional.empty(), Set.of(), RunRequest.Relocation.REFUSE),
                        records -> {})
                .requireDone()
                .summary();
    }

    private void noteComparisons(List<DeliveredRecords.Delivered> page) {
        List<RecordDiscrepancy> found = new ArrayList<>();
        for (DeliveredRecords.Delivered record : page) {
            RecordSnapshot snapshot = RecordSnapshot.of(record.snapshot());
            RecordComparisonResult comparison =
                    Json.MAPPER.convertValue(snapshot.result(), RecordComparisonResult.class);
            RecordLabels labels = labels(snapshot, Optional.empty());
            kindOf(comparison)
                    .ifPresentOrElse(
                            kind -> found.add(new RecordDiscrepancy(
                                    kind, record.targetKey().value(), comparison, labels, Message.NONE)),
                            () -> findings.addSame(comparison, labels));
        }
        findings.add(found);
    }

    private static Optional<Finding.Kind> kindOf(RecordComparisonResult comparison) {
        if (comparison.copies() != 1) {
            return Optional.of(comparison.present() ? Finding.Kind.DOUBLED : Finding.Kind.MISSING);
        }
        return Optional.of(Finding.Kind.DIFFERENT)
                .filter(any -> !comparison.differences().isEmpty());
    }

    /** @param held its row, where a table keeps that in place of the ledger */
    private RecordLabels labels(RecordSnapshot snapshot, Optional<Row> held) {
        return RecordLabels.of(
                Stream.of(snapshot.rows().stream().limit(1), held.stream(), Stream.of(new Row(snapshot.source())))
                        .flatMap(rows -> rows)
                        .toList(),
                by,
                scenario.zone());
    }

    private void noteUnmapped() {
        scratch.deadLetters()
                .allOpen(Optional.of(scenario.name()))
                .forEach(letter -> findings.add(List.of(unmapped(letter))));
    }

    private RecordDiscrepancy unmapped(DeadLetter letter) {
        String key = StringUtils.defaultIfEmpty(letter.targetKey(), letter.key());
        return new RecordDiscrepancy(
                Finding.Kind.UNMAPPED,
                key,
                new RecordComparisonResult(0, List.of(), Map.of(), Map.of()),
                RecordLabels.of(List.of(Row.fromJson(letter.source())), by, scenario.zone()),
                letter.reason());
    }

    /** A delivered record that the period lacks may only have changed before or after it, so those times are read too. */
    private void readOutside(RunSummary run, Window period) {
        if (!scenario.isIncremental()) {
            return;
        }
        LongSummaryStatistics starts = new LongSummaryStatistics();
        Instant first = scenario.input().window().from();
        delivered.forEachPage(
                scenario.name(),
                page -> unseen(page, period)
                        .forEach(record ->
                                starts.accept(record.readFrom().orElse(first).getEpochSecond())));
        if (starts.getCount() == 0) {
            return;
        }
        Instant earliest = Instant.ofEpochSecond(starts.getMin());
        if (run.windowStart().filter(earliest::isBefore).isPresent()) {
            read(Optional.of(earliest), run.windowStart(), Optional.empty());
        }
        if (period.end().isBefore(scenario.input().window().endAt(Instant.now()))) {
            read(run.windowEnd(), Optional.empty(), Optional.empty());
        } else if (!period.end().equals(Instant.MAX)) {
            // The next period cannot be read yet, and the records of its first moment were left out of this one.
            read(run.windowEnd().map(end -> end.minusSeconds(1)), run.windowEnd(), Optional.empty());
        }
    }

    /** Those that were last read in the period, and that the source has not now given, in any state but filtered. */
    private List<DeliveredRecords.Delivered> unseen(List<DeliveredRecords.Delivered> page, Window period) {
        List<DeliveredRecords.Delivered> inPeriod = page.stream()
                .filter(record -> !record.digest().equals(Optional.of(TargetState.WITHDRAWN))
                        && record.readFrom().orElse(Instant.MIN).isBefore(period.end())
                        && record.readTo().orElse(Instant.MAX).isAfter(period.start()))
                .toList();
        List<String> keys =
                inPeriod.stream().map(record -> record.targetKey().value()).toList();
        Set<TargetKey> expected = scratch.deliveries().keyed(scenario.name(), keys).stream()
                .map(DeliveredRecords.Delivered::targetKey)
                .collect(Collectors.toSet());
        return inPeriod.stream()
                .filter(record -> !expected.contains(record.targetKey()))
                .filter(record -> findings.size(Finding.Kind.UNMAPPED) == 0
                        || scratch.deliveries()
                                .parked(scenario.name(), owners(record.sourceKey()))
                                .isEmpty())
                .toList();
    }

    /** A part's key begins with that of its record or its group. */
    private static List<String> owners(String key) {
        return IntStream.rangeClosed(1, key.length())
                .filter(end -> end == key.length() || key.charAt(end) == '|')
                .mapToObj(end -> key.substring(0, end))
                .toList();
    }

    private void noteExtras(List<DeliveredRecords.Delivered> records) {
        for (List<DeliveredRecords.Delivered> some : Batches.of(records, CompareOnlyTarget.BATCH)) {
            List<RecordComparisonResult> comparisons = ((Comparing) session)
                    .compare(some.stream()
                            .map(record -> RecordSnapshot.of(record.snapshot()).rows().stream()
                                    .findFirst()
                                    .orElseGet(() -> target.rowOf(record.targetKey())))
                            .toList());
            List<Optional<Row>> rows = target.spec().has(TargetSpec.Feature.FETCHES_RECORDS)
                    ? ((Fetching) session)
                            .fetch(some.stream()
                                    .map(record -> target.rowOf(record.targetKey()))
                                    .toList())
                    : Collections.nCopies(some.size(), Optional.empty());
            findings.add(IntStream.range(0, some.size())
                    .filter(index -> comparisons.get(index).present())
                    .mapToObj(index -> new RecordDiscrepancy(
                            Finding.Kind.EXTRA,
                            some.get(index).targetKey().value(),
                            new RecordComparisonResult(
                                    comparisons.get(index).copies(),
                                    List.of(),
                                    Map.of(),
                                    comparisons.get(index).target()),
                            labels(RecordSnapshot.of(some.get(index).snapshot()), rows.get(index)),
                            Message.NONE))
                    .toList());
        }
    }

    @Override
    public void close() {
        session.close();
        store.close();
    }
}
