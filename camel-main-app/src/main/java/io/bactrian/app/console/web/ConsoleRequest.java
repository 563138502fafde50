package io.bactrian.app.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.Window;
import io.bactrian.ledger.ActionLog;
import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.ledger.Ledger;
import io.bactrian.routes.RunPlan;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * One request, and the words and links of the page that answers it.
 *
 * @param page the path and query of the page that is shown
 * @param values of the query, and of the form that was sent
 * @param refused present when a page is shown again because its form could not be done
 */
public record ConsoleRequest(
        ConsoleContext console,
        List<ConsoleRoute> routes,
        ConsoleSession session,
        Language language,
        String page,
        MultiMap values,
        Optional<RefusedForm> refused) {

    /** @param byField the reasons that stand beside a field */
    public record RefusedForm(MultiMap typed, Map<String, Message> byField) {}

    /** A span of time. Either end may be open. */
    public record Period(Optional<Instant> from, Optional<Instant> to) {}

    public Project project() {
        return console.project();
    }

    public Ledger ledger() {
        return console.ledger();
    }

    public String path() {
        return StringUtils.substringBefore(page, "?");
    }

    /** The page at another address, with a form of it that was refused. */
    public ConsoleRequest showingAgain(String address, Map<String, Message> byField) {
        MultiMap query = MultiMap.caseInsensitiveMultiMap();
        new QueryStringDecoder(address).parameters().forEach(query::add);
        return new ConsoleRequest(
                console, routes, session, language, address, query, Optional.of(new RefusedForm(values, byField)));
    }

    public Optional<ConsoleRoute> route(HttpMethod method, String url) {
        return routes.stream()
                .filter(route ->
                        route.method().equals(method) && route.path().equals(StringUtils.substringBefore(url, "?")))
                .findFirst();
    }

    public boolean may(HttpMethod method, String url) {
        return session.role().includes(route(method, url).orElseThrow().role());
    }

    /** Empty if it is absent. */
    public String value(String name) {
        return Objects.toString(values.get(name), "").strip();
    }

    public String required(String name) {
        if (value(name).isEmpty()) {
            throw new FieldException(name, Message.of("console.fill-this-in"));
        }
        return value(name);
    }

    public long number(String name, long otherwise) {
        return value(name).matches("\\d{1,18}") ? Long.parseLong(value(name)) : otherwise;
    }

    /** The fields "from" and "to". A last day with no time counts to its end. */
    public Period period() {
        Optional<Instant> from = time("from").map(ZonedDateTime::toInstant);
        boolean isDay = BusinessNumbers.clean(value("to")).matches("\\d{8}|\\d{4}\\D\\d\\d?\\D\\d\\d?日?");
        Optional<Instant> to =
                time("to").map(end -> isDay ? end.plusDays(1) : end).map(ZonedDateTime::toInstant);
        if (from.filter(Instant.now()::isBefore).isPresent()) {
            throw new FieldException("from", Message.of("console.day-has-not-come"));
        }
        if (from.isPresent() && to.filter(from.get()::isBefore).isEmpty() && to.isPresent()) {
            throw new FieldException("to", Message.of("console.last-day-before-first"));
        }
        return new Period(from, to.filter(Instant.now()::isAfter));
    }

    /** As the run will take it: a scenario that sums by the day reads whole days. */
    public Period periodOf(Scenario scenario) {
        Period typed = period();
        if (typed.from().or(typed::to).isEmpty()) {
            return typed;
        }
        if (!scenario.isIncremental()) {
            throw new FieldException(
                    typed.from().isPresent() ? "from" : "to", Message.of("console.source-has-no-days"));
        }
        try {
            Window span = RunPlan.chosenSpan(scenario, typed.from(), typed.to(), Instant.now());
            return new Period(Optional.of(span.start()), typed.to().map(any -> span.end()));
        } catch (ConfigException e) {
            throw new FieldException(
                    "from",
                    Message.of(
                            "console.period-is-outside",
                            when(scenario.input().window().from()),
                            when(scenario.input().window().endAt(Instant.now()))));
        }
    }

    private Optional<ZonedDateTime> time(String name) {
        try {
            return Optional.of(BusinessNumbers.clean(value(name)))
                    .filter(text -> !text.isEmpty())
                    .map(text -> Times.parse(text, project().zone()));
        } catch (RecordException e) {
            throw new FieldException(name, Message.of("console.not-a-day"));
        }
    }

    /** The scenario that the request is about. */
    public String scenario() {
        return project().scenarioName(required("name"));
    }

    /** The page that the form stood on, if that is one of ours. */
    public Optional<String> formPage() {
        return Optional.of(value(Form.PAGE))
                .filter(address -> address.matches("[!-~]+")
                        && route(HttpMethod.GET, address).isPresent());
    }

    /** What a person wrote about an action. */
    public String note() {
        return project().secrets().mask(StringUtils.left(value("note"), 500));
    }

    /** An action with who did it and the note, for a record's history. */
    public Message signed(Message action) {
        return Message.of("console.action-by", action, session.user(), note().isEmpty() ? "" : ": " + note());
    }

    /** Before the action, so that none is done unrecorded. */
    public void log(String scenario, Message action) {
        Message detail = project().secrets().mask(note().isEmpty() ? action : Message.text(action, ": ", note()));
        ledger().actions().add(new ActionLog.Action(Instant.now(), session.user(), scenario, detail));
    }

    public String t(String code, Object... arguments) {
        return say(Message.of(code, arguments));
    }

    public String t(Enum<?> state) {
        return say(Message.state(state));
    }

    /** Masked here too, so that cutting it short leaves no half of a secret. */
    public String say(Message message) {
        return project().secrets().mask(message.in(language));
    }

    public String when(Instant time) {
        return Times.print(time, project().zone());
    }

    public String when(Optional<Instant> time) {
        return time.map(this::when).orElse("–");
    }

    /** Without its year and its seconds. */
    public String shortly(Instant time) {
        return when(time).substring(5, 16);
    }

    /** Whole days are named as days, the last one included. */
    public Message describe(Period period) {
        if (period.from.isEmpty() && period.to.isEmpty()) {
            return Message.of("label.all-time");
        }
        Object from = period.from
                .filter(Instant.EPOCH::isBefore)
                .<Object>map(start -> Strings.CS.removeEnd(when(start), " 00:00:00"))
                .orElse(Message.of("console.the-start"));
        Object to = period.to
                .<Object>map(end -> when(end).endsWith(" 00:00:00")
                        ? when(end.minusSeconds(1)).substring(0, 10)
                        : when(end))
                .orElse(Message.of("label.now"));
        return Message.of("console.from-through", from, to);
    }

    /** @param query names and values, in turn. A name with an empty value is left out */
    public static String url(String path, Object... query) {
        StringBuilder url = new StringBuilder(path);
        for (int at = 0; at + 1 < query.length; at += 2) {
            if (!query[at + 1].toString().isEmpty()) {
                url.append(url.indexOf("?") < 0 ? '?' : '&')
                        .append(query[at])
                        .append('=')
                        .append(URLEncoder.encode(query[at + 1].toString(), UTF_8));
            }
        }
        return url.toString();
    }
}
