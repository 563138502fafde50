package io.bactrian.app.console.pages;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.DeadLetterCauses;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.UnresolvedTargetProblems;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunRequest;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the brake holds, and its approval. */
public record BrakeCard(ConsoleRequest request) {
    DomContent render(String name) {
        UnresolvedTargetProblems held = request.ledger().outstanding(name);
        if (held.held() == 0) {
            return each();
        }
        String what = request.say(describe(held));
        DomContent form = Form.post(request, "/approve", "name", name, "seen", fingerprint(name))
                .button(request.t("console.approve"), "/approve", what + " " + request.t("console.approve-question"))
                .render();
        return div(HtmlWidgets.card(
                        request.t("console.brake"),
                        HtmlWidgets.remark(Tone.WARN, what),
                        HtmlWidgets.quiet(request.t("console.brake-hint")),
                        HtmlWidgets.block(
                                "row",
                                form,
                                iff(
                                        held.withdrawals().count() > 0,
                                        HtmlWidgets.link(
                                                request.t("console.see-them-all"),
                                                "/letters",
                                                "name",
                                                name,
                                                "cause",
                                                DeadLetterCauses.BRAKE)))))
                .withId("brake");
    }

    private static Message describe(UnresolvedTargetProblems held) {
        return held.replacedRows() > 0
                ? Message.of("console.brake-holds-rows", held.replacedRows())
                : Message.of(
                        "console.brake-holds",
                        held.withdrawals().count(),
                        held.withdrawals().examples());
    }

    private String fingerprint(String name) {
        List<List<Long>> letters = Stream.of(name, name + RunStore.PARTS)
                .map(records ->
                        request.ledger().causes().unchangedSince(records, DeadLetterCauses.BRAKE, Long.MAX_VALUE))
                .toList();
        return Digests.fingerprint(request.ledger().outstanding(name).replacedRows() + " " + letters);
    }

    /** Checked again when its turn comes, since a run before it may hold more. */
    public ConsoleResponse approve() {
        RunActions actions = new RunActions(request);
        requireAsSeen();
        Message title =
                Message.of("console.approval-of", describe(request.ledger().outstanding(request.scenario())));
        return actions.submit(title, false, actions.back(), (launcher, scenario) -> {
            requireAsSeen();
            return launcher.run(
                    scenario,
                    new RunRequest.Pull(
                            Optional.empty(),
                            Optional.empty(),
                            Optional.empty(),
                            Set.of(RunOption.CONFIRM),
                            RunRequest.Relocation.REFUSE));
        });
    }

    private void requireAsSeen() {
        if (!fingerprint(request.scenario()).equals(request.value("seen"))) {
            throw new ConfigException("console.brake-has-changed");
        }
    }
}
