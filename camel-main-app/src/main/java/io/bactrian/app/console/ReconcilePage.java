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

import io.bactrian.app.export.FindingsCsvWriter;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RunCounts;
import io.bactrian.routes.RunListener;
import io.bactrian.routes.config.Scenario;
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

    ConsoleResponse start(ConsoleRequest request) {
        Scenario scenario = request.project().scenario(request.scenario());
        Reconciliation.requirePossible(scenario);
        Job job = new Job(
                Instant.now(),
                request.time("from"),
                request.time("to"),
                request.project()
                        .folder()
                        .stateFolder()
                        .resolve("reconciled-" + Digests.fingerprint(scenario.name()) + ".csv"),
                new AtomicLong(),
                new CompletableFuture<>());
        if (jobs.merge(scenario.name(), job, (earlier, later) -> earlier.result.isDone() ? later : earlier)
                .equals(job)) {
            worker.execute(() -> reconcile(scenario, job, request));
        }
        return new ConsoleResponse.Redirect(ConsoleRequest.url("/reconcile", "name", scenario.name()), "");
    }

    private static void reconcile(Scenario scenario, Job job, ConsoleRequest request) {
        RunListener listener = new RunListener() {
            @Override
            public void progress(RunCounts counts) {
                job.read.set(counts.read());
            }

            @Override
            public void notice(Message words) {
                request.console().listener().notice(words);
            }
        };
        try (Reconciliation reconciliation = new Reconciliation(
                scenario,
                request.ledger(),
                request.console().camel(),
                listener,
                Files.createTempDirectory(request.project().folder().stateFolder(), "reconcile"))) {
            Findings findings = reconciliation.compare(job.from, job.to);
            FindingsCsvWriter.write(findings, job.csv, scenario.secrets(), request.language());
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

    ConsoleResponse download(ConsoleRequest request) {
        Job job = Optional.ofNullable(jobs.get(request.scenario()))
                .filter(found -> found.result.isDone() && !found.result.isCompletedExceptionally())
                .orElseThrow(() -> new ConfigException("label.nothing-been-compared-yet"));
        return new ConsoleResponse.Download(request.scenario() + ".csv", job.csv);
    }

    ConsoleResponse show(ConsoleRequest request) {
        List<String> possible = request.console().service().scenarios().stream()
                .filter(scenario ->
                        !scenario.isPushed() && scenario.outputs().get(0).spec().has(TargetSpec.Feature.COMPARES))
                .map(Scenario::name)
                .toList();
        List<Map.Entry<String, Job>> all = jobs.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Job> job) -> job.getValue().started)
                        .reversed())
                .toList();
        boolean busy = all.stream().anyMatch(job -> !job.getValue().result.isDone());
        DomContent results = each(all, job -> job(request, job.getKey(), job.getValue()));
        return new ConsoleResponse.Screen(
                request.t("label.reconciliation"),
                each(
                        Widgets.card(
                                request.t("label.reconciliation"),
                                possible.isEmpty()
                                        ? Widgets.quiet(request.t("label.no-scenario-reads-source"))
                                        : request.post(
                                                        "/reconcile",
                                                        Widgets.choose(request, possible),
                                                        Widgets.period(request),
                                                        button(request.t("label.compare")),
                                                        span(request.t("label.writes-neither-side-no"))
                                                                .withClass("quiet"))
                                                .withClass("row")),
                        busy
                                ? Widgets.live("/reconcile", 1, results)
                                : div(results).withId("live")));
    }

    private static DomContent job(ConsoleRequest request, String name, Job job) {
        DomContent content = job.result
                .handle((result, failure) -> failure == null
                        ? result(request, name, result)
                        : p(request.say(Message.from(failure))).withClass("bad"))
                .getNow(Widgets.quiet(request.t("label.comparing-read-far", Widgets.count(job.read.get()))));
        return Widgets.card(
                name + " · "
                        + (job.from.isEmpty() && job.to.isEmpty()
                                ? request.t("label.all-time")
                                : request.when(job.from) + " → " + request.when(job.to.orElse(job.started)))
                        + " · " + request.t("label.compared-at", request.when(job.started)),
                content);
    }

    private static DomContent result(ConsoleRequest request, String name, Result result) {
        return each(
                div(a(request.t("label.download-as-csv")).withHref(ConsoleRequest.url("/reconcile.csv", "name", name)))
                        .withClass("corner"),
                p(
                                span(request.t("label.the-same", Widgets.count(result.same))),
                                each(result.counts.entrySet().stream()
                                        .map(kind -> span(Widgets.count(kind.getValue()) + " "
                                                        + request.t(kind.getKey()))
                                                .withClass(kind.getValue() > 0 ? "bad" : "quiet"))))
                        .withClass("row"),
                Widgets.grid(
                        request,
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
                        request,
                        "label.finding-heading|label.key|",
                        result.some.stream()
                                .map(finding -> tr(
                                        td(Widgets.badge(request, finding.kind()))
                                                .withClass("brief"),
                                        td(Widgets.keyLink(finding.key())).withClass("brief"),
                                        td(
                                                        text(request.say(finding.note())),
                                                        each(finding.differences().stream()
                                                                .limit(5)
                                                                .map(difference ->
                                                                        div(request.say(difference.describe())))))
                                                .withClass("wide")))
                                .toList(),
                        "label.source-target-agree"));
    }
}
