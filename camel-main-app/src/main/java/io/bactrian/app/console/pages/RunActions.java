package io.bactrian.app.console.pages;

import static j2html.TagCreator.iff;
import static java.util.Objects.requireNonNull;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.console.web.ConsoleContext;
import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.RecordResender;
import io.bactrian.routes.schedule.ScenarioWorker;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.vertx.core.http.HttpMethod;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the buttons of a scenario do. A run goes on by itself if it outlasts the request. */
public record RunActions(ConsoleRequest request) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Run now, and pause or resume. */
    static DomContent controls(ConsoleRequest request, String name) {
        boolean paused = request.ledger().ticks().isPaused(name);
        return HtmlWidgets.block(
                "buttons",
                Form.post(request, "/run", "name", name).button("label.run-now").render(),
                Form.post(request, paused ? "/resume" : "/pause", "name", name)
                        .button(paused ? "label.resume" : "label.pause")
                        .render());
    }

    static DomContent backfillCard(ConsoleRequest request, List<String> scenarios) {
        DomContent form = Form.post(request, "/backfill")
                .scenario(scenarios)
                .needingAChoice()
                .period()
                .checkbox("resend", "label.send-unchanged-records-too")
                .button("label.read-this-period")
                .render();
        return iff(
                !scenarios.isEmpty() && request.may(HttpMethod.POST, "/backfill"),
                HtmlWidgets.card(request.t("label.backfill"), form));
    }

    /** @param sourceKey of a record, or of one of the scenario's parts */
    static DomContent resendButton(ConsoleRequest request, String records, String sourceKey, String number) {
        String question = request.t("console.resend-question", number);
        return Form.post(
                        request,
                        "/resend",
                        "name",
                        ListedRecord.scenarioOf(records),
                        "records",
                        records,
                        "key",
                        sourceKey,
                        "number",
                        number)
                .button(request.t("console.resend"), "/resend", question)
                .render();
    }

    public ConsoleResponse run() {
        return submit(Message.of("label.run-now"), RunRequest.Pull.ORDINARY);
    }

    public ConsoleResponse backfill() {
        Scenario scenario = request.project().scenario(request.scenario());
        request.required("from");
        ConsoleRequest.Period period = request.periodOf(scenario);
        Set<RunOption> options = request.value("resend").isEmpty() ? Set.of() : Set.of(RunOption.RESEND);
        Message title = Message.of(
                options.isEmpty() ? "console.backfill-of" : "console.backfill-resending", request.describe(period));
        return submit(
                title,
                new RunRequest.Pull(
                        period.from(), period.to(), Optional.empty(), options, RunRequest.Relocation.REFUSE));
    }

    public ConsoleResponse resend() {
        String key = Objects.toString(request.values().get("key"), "");
        String records = request.value("records").endsWith(RunStore.PARTS)
                ? request.scenario() + RunStore.PARTS
                : request.scenario();
        return submit(Message.of("console.resend-of", request.value("number")), true, back(), (launcher, scenario) -> {
            request.ledger().records(records).note(key, request.signed(Message.of("console.resend")), Instant.now());
            return new RecordResender(
                            launcher,
                            scenario,
                            request.project().folder().stateFolder(),
                            RecordResender.Keys.OF_THE_SOURCE)
                    .resend(List.of(key));
        });
    }

    public ConsoleResponse pause(boolean paused) {
        String name = request.scenario();
        request.log(name, Message.of(paused ? "label.pause" : "label.resume"));
        request.ledger().ticks().pause(name, paused);
        return new ConsoleResponse.Redirect(
                back(), Tone.PLAIN, Message.of(paused ? "label.paused-run-under-way" : "label.is-resumed", name));
    }

    /** Only the run that the page showed. */
    public ConsoleResponse stop() {
        RunSummary run = request.ledger()
                .history()
                .run(request.number("run", 0))
                .filter(found -> found.status() == RunSummary.Status.RUNNING)
                .orElseThrow(() -> new ConfigException("console.run-has-ended"));
        if (!request.console().service().stopRun(run.id())) {
            throw new ConfigException("console.run-is-elsewhere");
        }
        request.log(run.scenario(), Message.of("console.stop-run", run.id()));
        return new ConsoleResponse.Redirect(
                scenarioPage(run.scenario()), Tone.PLAIN, Message.of("console.run-will-stop"));
    }

    private static String scenarioPage(String name) {
        return ConsoleRequest.url("/scenario", "name", name);
    }

    String back() {
        return request.formPage().orElseGet(() -> scenarioPage(request.scenario()));
    }

    private ConsoleResponse submit(Message title, RunRequest asked) {
        return submit(title, asked.goesBack(), back(), (launcher, scenario) -> launcher.run(scenario, asked));
    }

    /** @param back the page to return to, if it ends soon */
    ConsoleResponse submit(Message title, boolean goesBack, String back, ScenarioWorker.Work work) {
        String name = request.scenario();
        ScenarioWorker worker = request.console().service().worker(name, goesBack);
        ConsoleTask task = request.console().tasks().add(request, ConsoleTask.Kind.RUN, name, title);
        ScenarioWorker.Job job = worker.submit(work);
        follow(task, worker, job);
        try {
            RunReport done = job.report().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            return new ConsoleResponse.Redirect(back, tone(done), Message.text(name, ": ", outcome(done)));
        } catch (TimeoutException | CancellationException e) {
            return new ConsoleResponse.Redirect(task.url());
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FatalFailure("cli.service-stopping");
        }
    }

    private void follow(ConsoleTask task, ScenarioWorker worker, ScenarioWorker.Job job) {
        ConsoleContext console = request.console();
        task.onStop(() -> {
            if (!worker.cancel(job) && !job.report().isDone()) {
                console.ledger()
                        .history()
                        .runs(Optional.of(task.scenario()), 1)
                        .forEach(run -> console.service().stopRun(run.id()));
            }
        });
        task.endWith(job.report()
                .thenApply(RunReport::requireDone)
                .thenApply(done -> viewer -> HtmlWidgets.remark(tone(done), viewer.say(outcome(done)))));
    }

    private static Tone tone(RunReport report) {
        if (report.summary().status() != RunSummary.Status.DONE) {
            return Tone.BAD;
        }
        return report.summary().counts().dead() > 0 || !report.outstanding().isEmpty() ? Tone.WARN : Tone.GOOD;
    }

    private static Message outcome(RunReport report) {
        RunSummary run = report.summary();
        Message head = run.error()
                .orElse(
                        run.status() == RunSummary.Status.DONE
                                ? CommonMessages.counts(run.counts())
                                : Message.of("delivery.stopped-before-end"));
        return Message.join(
                "\n",
                Stream.concat(
                                Stream.of(head),
                                report.someParked().stream()
                                        .limit(1)
                                        .map(letter -> Message.text(letter.number(), ": ", letter.reason())))
                        .toList());
    }
}
