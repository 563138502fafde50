package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.app.export.FindingsCsvWriter;
import io.bactrian.app.export.StatementWriter;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.Finding;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.reconcile.Findings;
import io.bactrian.routes.reconcile.Reconciliation;
import io.bactrian.routes.reconcile.RecordDiscrepancy;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reconcile",
        description = "Compare the source with the target, by key and value. Writes to neither.",
        sortOptions = false)
public final class ReconcileCommand implements CommandAction {
    private static final int SHOWN_OF_A_KIND = 20;

    private record TotalView(String field, BigDecimal source, BigDecimal target, BigDecimal difference) {}

    private record View(String scenario, long same, List<TotalView> totals) {}

    @Parameters(paramLabel = "NAME", description = "The scenario.")
    private String name = "";

    @Mixin
    private final TimeSpanOptions span = new TimeSpanOptions();

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            description = "Also write every finding and the totals to this file, for Excel.")
    private @Nullable Path csv;

    @Option(
            names = "--xlsx",
            paramLabel = "FILE",
            description = "Also write the statement: totals by day, every finding, and the dead letters.")
    private @Nullable Path xlsx;

    @Option(
            names = "--by",
            paramLabel = "FIELD",
            description = "In the statement, also give totals by this field, such as the shop.")
    private @Nullable String by;

    @Override
    public ExitCode perform(CommandSession session) {
        Scenario scenario = session.shown().scenario(name);
        Reconciliation.requirePossible(scenario);
        Stream.of(csv, xlsx).filter(Objects::nonNull).forEach(NoOverwriteCheck::require);
        if (by != null && xlsx == null) {
            throw new ConfigException("statement.by-needs-xlsx");
        }
        session.shown()
                .promoted()
                .flatMap(copies -> copies.notice(scenario.name()))
                .ifPresent(session.output()::aside);

        Findings findings = session.launch(scenario, Message.of("cli.compared"), launcher -> {
            Reconciliation reconciliation =
                    new Reconciliation(launcher, scenario, session.folder().stateFolder(), Optional.ofNullable(by));
            session.onClose(reconciliation::close);
            return reconciliation.compare(span.from(scenario.zone()), span.to(scenario.zone()));
        });
        return report(session, scenario, findings);
    }

    private ExitCode report(CommandSession session, Scenario scenario, Findings findings) {
        CommandOutput output = session.output();
        try {
            if (csv != null) {
                FindingsCsvWriter.write(findings, csv, scenario.secrets(), output.language(), Optional.empty());
            }
            if (xlsx != null) {
                new StatementWriter(
                                scenario,
                                findings,
                                Instant.now(),
                                Optional.ofNullable(by),
                                session.ledger().deadLetters(),
                                StatementWriter.captionsOf(scenario))
                        .write(xlsx, output.language());
                output.aside(Message.of("cli.wrote", xlsx));
            }
            if (output.wantsJson()) {
                json(findings, scenario, output);
            } else {
                text(findings, scenario, output);
            }
            return findings.isEmpty() ? ExitCode.DONE : ExitCode.ATTENTION;
        } catch (IOException e) {
            throw new FatalFailure("cli.file-cannot-written", Message.from(e));
        }
    }

    private static void json(Findings findings, Scenario scenario, CommandOutput output) throws IOException {
        PrintWriter out = output.terminal().out();
        List<TotalView> totals = findings.totals().stream()
                .map(total -> new TotalView(total.field(), total.source(), total.target(), total.difference()))
                .toList();
        out.print(StringUtils.chop(Json.keep(new View(scenario.name(), findings.same(), totals))));
        for (Finding.Kind kind : Finding.Kind.values()) {
            out.print(",\"" + CommonMessages.of(kind) + "\":");
            try (Stream<RecordDiscrepancy> some = findings.of(kind)) {
                output.array(some.map(FindingView::of));
            }
        }
        out.println('}');
    }

    private record DifferenceView(Message field, Message source, Message target) {}

    private record FindingView(String key, List<DifferenceView> differences, Message note) {
        static FindingView of(RecordDiscrepancy finding) {
            List<DifferenceView> differences = finding.differences().stream()
                    .map(one -> new DifferenceView(one.field(), one.source(), one.target()))
                    .toList();
            return new FindingView(finding.key(), differences, finding.note());
        }
    }

    private static void text(Findings findings, Scenario scenario, CommandOutput output) throws IOException {
        String counts = Stream.of(Finding.Kind.values())
                .filter(kind ->
                        (kind != Finding.Kind.UNMAPPED && kind != Finding.Kind.DOUBLED) || findings.size(kind) > 0)
                .map(kind -> output.label("label.and-so-many", findings.size(kind), output.state(kind)))
                .collect(Collectors.joining());
        output.line(Message.text(scenario.name() + ": " + output.label("label.the-same", findings.same()) + counts));
        if (findings.same() == 0 && findings.isEmpty()) {
            output.line(Message.of("cli.nothing-compare-check-period"));
        }
        TextTable found = new TextTable();
        for (Finding.Kind kind : Finding.Kind.values()) {
            String label = "  " + output.state(kind);
            try (Stream<RecordDiscrepancy> some = findings.of(kind)) {
                some.limit(SHOWN_OF_A_KIND).forEach(one -> found.row(label, one.key(), detail(one, output)));
            }
            if (findings.size(kind) > SHOWN_OF_A_KIND) {
                found.row(label, "...", output.label("label.csv-file-lists-them"));
            }
        }
        found.lines().forEach(output::line);
        if (!findings.totals().isEmpty()) {
            TextTable sums = output.table(
                    "label.column-total-of", "label.column-source", "label.column-target", "label.column-difference");
            for (Findings.Total total : findings.totals()) {
                String source = total.source().toPlainString();
                String target = total.target().toPlainString();
                sums.row(total.field(), source, target, total.difference().toPlainString());
            }
            sums.lines().forEach(output::line);
        }
    }

    private static String detail(RecordDiscrepancy finding, CommandOutput output) {
        return output.say(finding.note())
                + finding.differences().stream()
                        .limit(3)
                        .map(difference -> output.say(difference.describe()))
                        .collect(Collectors.joining("; "))
                + (finding.differences().size() > 3 ? "; ..." : "");
    }
}
