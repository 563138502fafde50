package io.bactrian.routes.plan;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.Replacing;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.KnownRecords;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.ScratchLedger;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.ScenarioRenameCheck;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.process.DoubleBookingCheck;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Row;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Works out what a run would change. It is that run, on a copy of the scenario's ledger, into targets that write nothing. */
public record ChangePlanner(RunLauncher launcher, Scenario scenario, Path stateFolder) {
    /** With neither end, all time. */
    public ChangePlan plan(Optional<Instant> from, Optional<Instant> to) {
        if (scenario.isPushed()) {
            throw scenario.input().location().error("plan.needs-source-to-read");
        }
        Ledger ledger = launcher.ledger();
        if (ledger.history().state(scenario.name()).isEmpty()) {
            ScenarioRenameCheck.refuse(scenario, ledger);
        }
        Optional<Instant> start =
                from.or(() -> Optional.of(scenario.input().window().from()).filter(any -> scenario.isIncremental()));
        RunRequest request =
                new RunRequest.Pull(start, to, Optional.empty(), Set.of(RunOption.PLAN), RunRequest.Relocation.REFUSE);
        ChangeTally tally = new ChangeTally();
        try (ScratchLedger scratch = ScratchLedger.open(stateFolder);
                TargetSession session = target().open()) {
            scratch.copyRecords(ledger, scenario.name());
            if (DoubleBookingCheck.appliesTo(scenario)) {
                scratch.copyOverlapping(ledger, scenario.name(), scenario.identity());
            }
            RunReport report = launcher.runOn(
                            scratch,
                            scenario.withTargets(real -> new PlanOnlyTarget(real, tally)),
                            request,
                            records -> {})
                    .requireDone();
            return scenario.replaces()
                    ? ofReplacing(report, scratch.ledger(), (Replacing) session)
                    : of(report, scratch.ledger(), tally, session);
        }
    }

    private Target target() {
        return scenario.outputs().get(0).target();
    }

    private ChangePlan of(RunReport report, Ledger after, ChangeTally tally, TargetSession session) {
        long run = report.summary().id();
        KnownRecords sent = after.records(scenario.sentName());
        List<String> someWithdrawn = new ArrayList<>();
        long withdrawn = 0;
        long held = 0;
        for (Iterator<List<TrackedRecord>> pages = sent.withdrawnIn(run).iterator(); pages.hasNext(); ) {
            List<TrackedRecord> page = pages.next();
            withdrawn += page.size();
            held += page.stream()
                    .filter(record ->
                            record.letter().filter(DeadLetter::isBraked).isPresent())
                    .count();
            page.stream()
                    .limit(ChangeTally.EXAMPLES - (long) someWithdrawn.size())
                    .forEach(record -> someWithdrawn.add(
                            StringUtils.defaultIfEmpty(record.targetKey().value(), record.sourceKey())));
            if (target().spec().withdraws()) {
                takeAway(page, tally, session);
            }
        }
        long unchanged = sent.countSettledIn(run) - tally.created() - tally.updated();
        return new ChangePlan(
                tally.created(),
                tally.updated(),
                withdrawn,
                held,
                after.records(scenario.name()).countRefusedIn(run),
                Math.max(0, unchanged),
                tally.fields(),
                tally.amounts(),
                tally.someCreated(),
                someWithdrawn,
                refused(report),
                span(report));
    }

    private void takeAway(List<TrackedRecord> withdrawn, ChangeTally tally, TargetSession session) {
        List<Row> toAsk = new ArrayList<>();
        for (TrackedRecord record : launcher.ledger()
                .records(scenario.sentName())
                .load(withdrawn.stream().map(TrackedRecord::sourceKey).toList())
                .values()) {
            RecordSnapshot.of(record.snapshot()).rows().stream()
                    .findFirst()
                    .ifPresentOrElse(
                            row -> tally.move(
                                    ChangeTally.amountsOf(row, target().spec().keyFields()), Map.of()),
                            () -> toAsk.add(target().rowOf(record.targetKey())));
        }
        if (!toAsk.isEmpty() && target().spec().has(TargetSpec.Feature.COMPARES)) {
            ((Comparing) session).compare(toAsk).forEach(held -> tally.move(held.target(), Map.of()));
        }
    }

    /** All rows go, and all come anew. */
    private ChangePlan ofReplacing(RunReport report, Ledger after, Replacing table) {
        RunCounts counts = report.summary().counts();
        long rows = counts.delivered() + counts.pending();
        long held = report.outstanding().replacedRows();
        long gone = counts.unchanged() > 0 ? 0 : table.countRows().orElse(0);
        return new ChangePlan(
                rows,
                0,
                gone,
                held > 0 ? gone : 0,
                after.records(scenario.name()).countRefusedIn(report.summary().id()),
                counts.unchanged(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                refused(report),
                span(report));
    }

    private static List<DeadLetter> refused(RunReport report) {
        return report.someParked().stream().filter(letter -> !letter.isBraked()).toList();
    }

    private static Optional<Window> span(RunReport report) {
        return report.summary()
                .windowStart()
                .map(start -> new Window(start, report.summary().windowEnd().orElseThrow()));
    }
}
