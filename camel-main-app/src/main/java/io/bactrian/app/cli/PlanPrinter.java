package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.connectors.Window;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.plan.ChangePlan;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A plan, for people and in JSON. */
final class PlanPrinter {
    private static final int LONGEST_VALUE = 40;

    record View(
            String scenario,
            @Nullable String from,
            @Nullable String to,
            long create,
            long update,
            long withdraw,
            long held,
            long dead,
            long unchanged,
            Map<String, Long> fields,
            Map<String, List<ChangePlan.Example>> examples,
            Map<String, BigDecimal> amounts) {}

    private PlanPrinter() {}

    static View json(Scenario scenario, ChangePlan plan, CommandSession session) {
        Map<String, Long> counts = new TreeMap<>();
        Map<String, List<ChangePlan.Example>> examples = new TreeMap<>();
        plan.fields().forEach((field, change) -> {
            counts.put(field, change.records());
            examples.put(field, change.examples());
        });
        return new View(
                scenario.name(),
                session.isoTime(plan.span().map(Window::start)),
                session.isoTime(plan.span().map(Window::end)),
                plan.create(),
                plan.update(),
                plan.withdraw(),
                plan.held(),
                plan.dead(),
                plan.unchanged(),
                counts,
                examples,
                plan.amounts());
    }

    static List<Message> lines(Scenario scenario, ChangePlan plan, CommandSession session) {
        CommandOutput output = session.output();
        List<Message> details = new ArrayList<>(List.of(Message.of(
                "plan.counts", plan.create(), plan.update(), plan.withdraw(), plan.dead(), plan.unchanged())));
        if (!plan.someCreated().isEmpty()) {
            details.add(Message.of("plan.new-ones", some(plan.someCreated(), plan.create())));
        }
        if (!plan.someWithdrawn().isEmpty()) {
            details.add(Message.of(
                    "plan.now-filtered",
                    plan.withdraw(),
                    scenario.withdrawalToCome(),
                    some(plan.someWithdrawn(), plan.withdraw())));
        }
        if (plan.held() > 0) {
            details.add(Message.of("plan.brake-would-hold", plan.held()));
        }
        plan.someDead()
                .forEach(letter -> details.add(Message.of("plan.would-be-dead", letter.number(), letter.reason())));
        long parked = session.ledger().deadLetters().countOpen(scenario.name());
        if (parked > plan.dead()) {
            details.add(Message.of("plan.letters-are-open", parked));
        }
        if (!plan.fields().isEmpty()) {
            details.addAll(fields(plan, output).lines());
        }
        if (!plan.amounts().isEmpty()) {
            TextTable amounts = output.table("label.column-total-of", "plan.column-moves-by");
            plan.amounts()
                    .forEach((field, amount) ->
                            amounts.row(field, (amount.signum() > 0 ? "+" : "") + amount.toPlainString()));
            details.addAll(amounts.lines());
        }
        String window = plan.span()
                .map(span ->
                        output.label("label.changes-from-to", session.time(span.start()), session.time(span.end())))
                .orElse("");
        return Stream.concat(
                        Stream.of(Message.of("plan.heading", scenario.name(), window)),
                        details.stream().map(detail -> Message.text("  ", detail)))
                .toList();
    }

    private static TextTable fields(ChangePlan plan, CommandOutput output) {
        TextTable table = output.table(
                "plan.column-field",
                "plan.column-records",
                "plan.column-example",
                "plan.column-before",
                "plan.column-after");
        plan.fields().forEach((field, change) -> {
            for (int index = 0; index < change.examples().size(); index++) {
                ChangePlan.Example example = change.examples().get(index);
                table.row(
                        index == 0 ? field : "",
                        index == 0 ? change.records() : "",
                        example.key(),
                        value(example.before(), output),
                        value(example.after(), output));
            }
        });
        return table;
    }

    private static String value(Message value, CommandOutput output) {
        return StringUtils.abbreviateMiddle(
                output.clean(output.say(value.isEmpty() ? Message.of("connector.empty") : value)),
                "...",
                LONGEST_VALUE);
    }

    private static String some(List<String> keys, long count) {
        return String.join(", ", keys) + (count > keys.size() ? ", ..." : "");
    }
}
