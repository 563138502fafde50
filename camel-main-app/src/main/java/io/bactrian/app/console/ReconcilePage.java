package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import io.bactrian.app.shell.FindingsCsv;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Counts;
import io.bactrian.routes.Observer;
import io.bactrian.routes.project.Scenario;
import io.bactrian.routes.reconcile.Finding;
import io.bactrian.routes.reconcile.Findings;
import io.bactrian.routes.reconcile.Reconciliation;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Reconciles in the background, one scenario at a time, and shows the last result of each until the service stops. */
final class ReconcilePage {
    private static final int SHOWN_OF_A_KIND = 50;

    private record Result(long same, Map<Finding.Kind, Long> counts, List<Finding> some, List<Findings.Total> totals) {}

    private record Job(
            Instant started,
            Optional<Instant> from,
            Optional<Instant> to,
            Path csv,
            AtomicLong read,
            CompletableFuture<Result> result) {}

    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private final Executor worker = Executors.newSingleThreadExecutor(new BasicThreadFactory.Builder()
            .namingPattern("reconcile")
            .daemon(true)
            .build());

    Answer start(Visit visit) {
        Scenario scenario = visit.project().scenario(visit.scenario());
        Reconciliation.requirePossible(scenario);
        Job job = new Job(
                Instant.now(),
                visit.time("from"),
                visit.time("to"),
                visit.project()
                        .folder()
                        .stateFolder()
                        .resolve("reconciled-" + Digests.fingerprint(scenario.name()) + ".csv"),
                new AtomicLong(),
                new CompletableFuture<>());
        if (jobs.merge(scenario.name(), job, (earlier, later) -> earlier.result.isDone() ? later : earlier)
                .equals(job)) {
            worker.execute(() -> reconcile(scenario, job, visit));
        }
        return new Answer.Redirect(Visit.url("/reconcile", "name", scenario.name()), "");
    }

    private static void reconcile(Scenario scenario, Job job, Visit visit) {
        Observer observer = new Observer() {
            @Override
            public void progress(Counts counts) {
                job.read.set(counts.read());
            }

            @Override
            public void notice(Message words) {
                visit.backstage().observer().notice(words);
            }
        };
        try (Reconciliation reconciliation = new Reconciliation(
                scenario,
                visit.ledger(),
                visit.backstage().camel(),
                observer,
                Files.createTempDirectory(visit.project().folder().stateFolder(), "reconcile"))) {
            Findings findings = reconciliation.compare(job.from, job.to);
            FindingsCsv.write(findings, job.csv, scenario.secrets(), visit.language());
            List<Finding> some = new ArrayList<>();
            Map<Finding.Kind, Long> counts = new EnumMap<>(Finding.Kind.class);
            for (Finding.Kind kind : Finding.Kind.values()) {
                counts.put(kind, findings.size(kind));
                try (Stream<Finding> found = findings.of(kind)) {
                    found.limit(SHOWN_OF_A_KIND).forEach(some::add);
                }
            }
            job.result.complete(new Result(findings.same(), counts, some, findings.totals()));
        } catch (IOException | RuntimeException e) {
            job.result.completeExceptionally(e);
        }
    }

    Answer download(Visit visit) {
        Job job = Optional.ofNullable(jobs.get(visit.scenario()))
                .filter(found -> found.result.isDone() && !found.result.isCompletedExceptionally())
                .orElseThrow(() -> new ConfigException(Message.of("label.nothing-been-compared-yet")));
        return new Answer.Download(visit.scenario() + ".csv", job.csv);
    }

    Answer show(Visit visit) {
        List<String> possible = visit.backstage().service().scenarios().stream()
                .filter(scenario ->
                        !scenario.isPushed() && scenario.outputs().get(0).spec().has(TargetSpec.Feature.COMPARES))
                .map(Scenario::name)
                .toList();
        List<Map.Entry<String, Job>> all = jobs.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Job> job) -> job.getValue().started)
                        .reversed())
                .toList();
        boolean busy = all.stream().anyMatch(job -> !job.getValue().result.isDone());
        DomContent results = each(all, job -> job(visit, job.getKey(), job.getValue()));
        return new Answer.Screen(
                visit.t("label.reconciliation"),
                each(
                        Widgets.card(
                                visit.t("label.reconciliation"),
                                possible.isEmpty()
                                        ? Widgets.quiet(visit.t("label.no-scenario-reads-source"))
                                        : visit.post(
                                                        "/reconcile",
                                                        Widgets.choose(visit, possible),
                                                        Widgets.period(visit),
                                                        button(visit.t("label.compare")),
                                                        span(visit.t("label.writes-neither-side-no"))
                                                                .withClass("quiet"))
                                                .withClass("row")),
                        busy
                                ? Widgets.live("/reconcile", 1, results)
                                : div(results).withId("live")));
    }

    private static DomContent job(Visit visit, String name, Job job) {
        DomContent content = job.result
                .handle((result, failure) -> failure == null
                        ? result(visit, name, result)
                        : p(visit.say(Message.from(failure))).withClass("bad"))
                .getNow(Widgets.quiet(visit.t("label.comparing-read-far", Widgets.count(job.read.get()))));
        return Widgets.card(
                name + " · "
                        + (job.from.isEmpty() && job.to.isEmpty()
                                ? visit.t("label.all-time")
                                : visit.when(job.from) + " → " + visit.when(job.to.orElse(job.started)))
                        + " · " + visit.t("label.compared-at", visit.when(job.started)),
                content);
    }

    private static DomContent result(Visit visit, String name, Result result) {
        return each(
                div(a(visit.t("label.download-as-csv")).withHref(Visit.url("/reconcile.csv", "name", name)))
                        .withClass("corner"),
                p(
                                span(visit.t("label.the-same", Widgets.count(result.same))),
                                each(result.counts.entrySet().stream()
                                        .map(kind -> span(Widgets.count(kind.getValue()) + " " + visit.t(kind.getKey()))
                                                .withClass(kind.getValue() > 0 ? "bad" : "quiet"))))
                        .withClass("row"),
                Widgets.grid(
                        visit,
                        "label.total-of|#label.source|#label.target|#label.difference",
                        result.totals.stream()
                                .map(total -> tr(
                                        td(total.field()),
                                        each(Stream.of(total.source(), total.target(), total.difference())
                                                .map(amount -> td(amount.toPlainString())
                                                        .withClass("number")))))
                                .toList(),
                        "label.no-field-holds-amounts"),
                Widgets.grid(
                        visit,
                        "Finding|Key|",
                        result.some.stream()
                                .map(finding -> tr(
                                        td(Widgets.badge(visit, finding.kind())).withClass("brief"),
                                        td(Widgets.keyLink(finding.key())).withClass("brief"),
                                        td(
                                                        text(visit.say(finding.note())),
                                                        each(finding.differences().stream()
                                                                .limit(5)
                                                                .map(difference ->
                                                                        div(visit.say(difference.describe())))))
                                                .withClass("wide")))
                                .toList(),
                        "label.source-target-agree"));
    }
}
