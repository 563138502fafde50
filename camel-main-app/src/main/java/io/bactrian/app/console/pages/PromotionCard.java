package io.bactrian.app.console.pages;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.export.FileDifference;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.PromotedScenarios;
import io.bactrian.routes.config.ScenarioCopy;
import io.bactrian.routes.plan.ChangePlanner;
import io.bactrian.routes.plan.PromotionCheck;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.TextFile;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Promotes a scenario's file, or goes back to the copy before. The button for either comes with its plan. */
public record PromotionCard(ConsoleRequest request, PromotedScenarios copies, String name) {
    private static final int PROMOTIONS_SHOWN = 20;

    public static PromotionCard of(ConsoleRequest request) {
        return new PromotionCard(
                request,
                request.project().promoted().orElseThrow(() -> new ConfigException("promote.needs-env")),
                ChangesPage.name(request));
    }

    private String environment() {
        return request.project().folder().environment().orElseThrow();
    }

    private Form form(String path, ScenarioCopy next, boolean undo) {
        return Form.post(request, path, "name", name, "undo", undo, "seen", fingerprint(next));
    }

    private String fingerprint(ScenarioCopy next) {
        return Digests.fingerprint(Json.write(List.of(copies.copy(name).texts(), next.texts())));
    }

    DomContent render() {
        ScenarioCopy today = copies.today(name);
        DomContent revert = form("/promote/revert", today, false)
                .button(request.t("console.revert"), "/promote/revert", request.t("console.revert-question"))
                .render();
        DomContent waiting = each(
                difference(today),
                HtmlWidgets.block(
                        "row",
                        form("/promote/check", today, false)
                                .mainButton("console.check-promotion")
                                .render(),
                        iff(!today.isEmpty() && !copies.copy(name).isEmpty(), revert)));
        DomContent undo = HtmlWidgets.ifPresent(
                copies.before(name),
                before -> details(
                        summary(request.t("console.go-back")),
                        difference(before),
                        form("/promote/check", before, true)
                                .button("console.check-undo")
                                .render()));
        return HtmlWidgets.card(
                request.t("console.promote"),
                today.equals(copies.copy(name))
                        ? HtmlWidgets.quiet(request.t("promote.nothing-differs", environment()))
                        : waiting,
                undo,
                DataTable.of(
                                request,
                                request.ledger().promotions().history(name).stream()
                                        .limit(PROMOTIONS_SHOWN)
                                        .toList())
                        .text("console.promoted-at", promotion -> request.when(promotion.at()))
                        .wide("console.who", promotion -> text(promotion.by()))
                        .render());
    }

    private DomContent difference(ScenarioCopy next) {
        return pre(each(
                FileDifference.lines(name, copies.copy(name), next),
                line -> div(line)
                        .withCondClass(
                                line.startsWith("+") || line.startsWith("-"),
                                line.startsWith("+") ? "added" : "removed")));
    }

    private boolean isUndo() {
        return request.value("undo").equals("true");
    }

    private ScenarioCopy asSeen() {
        return (isUndo() ? copies.before(name) : Optional.of(copies.today(name)))
                .filter(next -> fingerprint(next).equals(request.value("seen")))
                .orElseThrow(() -> new ConfigException("console.files-have-changed"));
    }

    private Project with(ScenarioCopy next) {
        Project after = copies.with(Map.of(name, next));
        PromotionCheck.refuseNewFaults(request.project(), after);
        return after;
    }

    public ConsoleResponse check() {
        ScenarioCopy next = asSeen();
        Project after = with(next);
        DomContent difference = difference(next);
        String seen = request.value("seen");
        Message title = Message.of(isUndo() ? "console.check-undo" : "console.check-promotion");
        return request.console().tasks().start(request, ConsoleTask.Kind.PLAN, name, title, (task, launcher) -> {
            List<Message> remarks = new ArrayList<>(
                    next.isEmpty() ? List.of(Message.of("console.will-be-taken-out", name)) : List.of());
            Optional<PlanView> plan = Optional.of(next)
                    .filter(copy -> !copy.isEmpty())
                    .map(any -> after.scenario(name))
                    .flatMap(own -> PromotionCheck.plan(
                                    own,
                                    isUndo(),
                                    from -> new ChangePlanner(
                                                    launcher,
                                                    own,
                                                    request.project().folder().stateFolder())
                                            .plan(from, Optional.empty()),
                                    remarks::add)
                            .map(made -> new PlanView(made, own.withdrawalToCome())));
            task.requireNotStopped();
            return viewer -> each(
                    difference,
                    each(remarks, remark -> HtmlWidgets.remark(Tone.WARN, viewer.say(remark))),
                    HtmlWidgets.ifPresent(plan, view -> view.render(viewer)),
                    p(viewer.t("console.not-promoted-yet", environment())),
                    Form.post(viewer, "/promote", "name", name, "undo", isUndo(), "seen", seen)
                            .mainButton(isUndo() ? "console.go-back" : "console.promote")
                            .render());
        });
    }

    public ConsoleResponse promote() {
        synchronized (copies) {
            ScenarioCopy next = asSeen();
            with(next);
            request.log(name, Message.of(isUndo() ? "console.go-back" : "console.promote"));
            if (isUndo()) {
                copies.undo(List.of(name), request.session().user());
            } else {
                copies.promote(Map.of(name, next), request.session().user());
            }
            return next.isEmpty()
                    ? new ConsoleResponse.Redirect("/", Tone.GOOD, Message.of("promote.is-taken-out", name))
                    : new ConsoleResponse.Redirect(
                            ConsoleRequest.url(isUndo() ? "/changes" : "/scenario", "name", name),
                            Tone.GOOD,
                            Message.of("console.is-promoted", name));
        }
    }

    /** The activity list keeps the lines that are taken out. */
    public ConsoleResponse revert() {
        ScenarioCopy today = asSeen();
        request.log(
                name,
                Message.text(
                        Message.of("console.revert"),
                        "\n",
                        String.join("\n", FileDifference.lines(name, today, copies.copy(name)))));
        TextFile file = copies.written().file(name);
        String running = request.project().file(name).text();
        request.project()
                .folder()
                .rewrite(new TextFile(
                        file.name(), file.text().contains("\r\n") ? running.replace("\n", "\r\n") : running));
        return new ConsoleResponse.Redirect(ConsoleRequest.url("/changes", "name", name));
    }
}
