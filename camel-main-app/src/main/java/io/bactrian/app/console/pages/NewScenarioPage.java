package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.FieldException;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.check.ConnectionCheck;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.ScenarioTemplates;
import io.bactrian.routes.plan.ChangePlanner;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlMappingEditor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** A new scenario from a template: its form, a test of its connections with a plan, and then its file. */
public record NewScenarioPage(ConsoleRequest request) {
    private static final String PARAMETER = "with.";
    private static final Map<String, String> TEMPLATES = Map.of(
            "warehouses", "console.template-warehouses",
            "goods", "console.template-goods",
            "shops", "console.template-shops",
            "orders", "console.template-orders",
            "shipments", "console.template-shipments",
            "deliveries", "console.template-deliveries",
            "returns", "console.template-returns",
            "refunds", "console.template-refunds");
    private static final Map<String, String> PARAMETERS = Map.of(
            "org", "console.parameter-org",
            "from", "console.first-day",
            "seller", "console.parameter-seller",
            "notSales", "console.parameter-not-sales",
            "jackyun", "console.parameter-jackyun",
            "kingdee", "console.parameter-kingdee");

    private record Parameter(String name, Settings declared, boolean optional, boolean isConnection) {
        String field() {
            return PARAMETER + name;
        }

        String standard() {
            return declared.isMapping()
                    ? ""
                    : declared.items().stream()
                            .filter(item -> !item.isMapping() && !item.isList())
                            .map(Settings::source)
                            .collect(Collectors.joining(", "));
        }
    }

    private Project project() {
        return request.project().written();
    }

    private String caption(String template) {
        return Optional.ofNullable(TEMPLATES.get(template))
                .filter(any -> !project().folder().templateFiles().containsKey(template))
                .map(request::t)
                .orElse("");
    }

    private String template() {
        return Optional.of(request.value("template"))
                .filter(ScenarioTemplates.names(project())::contains)
                .orElseThrow(
                        () -> new ConfigException("project.not-built-nor-templates", request.value("template"), ""));
    }

    private List<Parameter> parameters() {
        Settings template = ScenarioTemplates.parse(template(), project());
        return template.find("parameters").map(Settings::entries).orElse(Map.of()).entrySet().stream()
                .map(declared -> {
                    String name = Strings.CS.removeEnd(declared.getKey(), "?");
                    Settings value = declared.getValue();
                    return new Parameter(
                            name,
                            value,
                            declared.getKey().endsWith("?")
                                    || value.isList()
                                    || value.isMapping()
                                    || !value.source().isEmpty(),
                            template.canonical().contains("\"connection\":\"${with." + name + "}\""));
                })
                .toList();
    }

    public ConsoleResponse show() {
        String title = request.t("console.new-scenario");
        if (request.value("template").isEmpty()) {
            return new ConsoleResponse.Screen(
                    title,
                    HtmlWidgets.card(
                            title,
                            DataTable.of(request, ScenarioTemplates.names(project()))
                                    .brief("console.template", name -> HtmlWidgets.link(name, "/new", "template", name))
                                    .wide("console.what", name -> text(caption(name)))
                                    .render()));
        }
        Map<String, String> connections = new LinkedHashMap<>(Map.of("", request.t("console.choose")));
        project().connectionNames().forEach(name -> connections.put(name, name));
        Form form = Form.post(request, "/new/try", "template", template())
                .text("scenario", request.t("console.scenario-name"), prefilled("scenario", template()), "")
                .text(
                        "description",
                        request.t("console.description"),
                        prefilled("description", caption(template())),
                        "");
        for (Parameter parameter : parameters()) {
            String caption = Optional.ofNullable(PARAMETERS.get(parameter.name))
                            .map(request::t)
                            .orElse(parameter.name)
                    + (parameter.optional ? "" : " *");
            String value = prefilled(parameter.field(), parameter.standard());
            if (parameter.isConnection) {
                form.selectNamed(parameter.field(), caption, connections, value);
            } else {
                form.text(
                        parameter.field(),
                        caption,
                        value,
                        parameter.name.equals("from") ? request.t("console.such-as", "2026-03-01") : "");
            }
        }
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(
                        title + " · " + template(),
                        form.mainButton("console.test-and-plan")
                                .hint(request.t("console.nothing-saved-yet"))
                                .render("form stacked")));
    }

    private String prefilled(String field, String standard) {
        return request.values().contains(field) ? request.value(field) : standard;
    }

    private String name() {
        String name = request.required("scenario");
        if (!name.matches("[\\p{L}\\d][\\p{L}\\d_-]{0,49}")) {
            throw new FieldException("scenario", Message.of("console.bad-scenario-name"));
        }
        if (project().scenarioNames().stream().anyMatch(name::equalsIgnoreCase)
                || request.ledger().names().remembersRecords(name)) {
            throw new FieldException("scenario", Message.of("console.name-is-taken"));
        }
        return name;
    }

    private String plain(String field) {
        if (request.value(field).contains("${")) {
            throw new FieldException(field, Message.of("console.no-expression-here"));
        }
        return request.value(field);
    }

    private String yaml(Parameter parameter) {
        String typed = BusinessNumbers.clean(plain(parameter.field()));
        if (parameter.declared.isList()) {
            return Stream.of(typed.split("[,;、\\s]+"))
                    .map(item -> YamlMappingEditor.yaml(item, true))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        boolean isText = parameter.standard().isEmpty() || parameter.declared.literal() instanceof String;
        return isText ? Json.write(typed) : YamlMappingEditor.yaml(typed, false);
    }

    private TextFile file() {
        StringBuilder text = new StringBuilder("template: " + Json.write(template()) + "\n");
        if (!plain("description").isEmpty()) {
            text.append("description: ")
                    .append(Json.write(plain("description")))
                    .append('\n');
        }
        parameters().stream()
                .filter(parameter -> !parameter.optional || parameter.isConnection)
                .forEach(parameter -> request.required(parameter.field()));
        String with = parameters().stream()
                .filter(parameter -> !request.value(parameter.field()).isEmpty())
                .map(parameter -> "  " + parameter.name + ": " + yaml(parameter) + "\n")
                .collect(Collectors.joining());
        return new TextFile("scenarios/" + name() + ".yaml", text + (with.isEmpty() ? "" : "with:\n" + with));
    }

    /** A fault in a parameter's line is one of its field. */
    private Scenario draft(TextFile file) {
        try {
            return project().draft(name(), file);
        } catch (ConfigException e) {
            List<String> lines = file.text().lines().toList();
            Map<String, Message> byField = new LinkedHashMap<>();
            for (Parameter parameter : parameters()) {
                int line = lines.indexOf("  " + parameter.name + ": " + yaml(parameter)) + 1;
                e.faults().stream()
                        .filter(fault -> fault.toString().startsWith(file.name() + ":" + line + ":"))
                        .forEach(fault -> byField.put(parameter.field(), fault));
            }
            throw byField.isEmpty() ? e : new FieldException(byField);
        }
    }

    public ConsoleResponse attempt() {
        TextFile file = file();
        Scenario scenario = draft(file);
        Object[] values = Stream.concat(
                        Stream.of("template", "scenario", "description"),
                        parameters().stream().map(Parameter::field))
                .flatMap(field -> Stream.of(field, request.value(field)))
                .toArray();
        return request.console()
                .tasks()
                .start(
                        request,
                        ConsoleTask.Kind.TEST,
                        scenario.name(),
                        Message.of("console.trial-of-new"),
                        (task, launcher) -> {
                            List<Message> checked = new ArrayList<>();
                            ConnectionCheck check = new ConnectionCheck(
                                    project(), request.console().camel());
                            check.run(scenario, checked::add);
                            List<Message> faults = new ArrayList<>(check.failures());
                            faults.addAll(check.faults());
                            Optional<PlanView> plan =
                                    faults.isEmpty() ? plan(scenario, launcher, faults) : Optional.empty();
                            task.requireNotStopped();
                            return viewer -> each(
                                    each(faults, fault -> HtmlWidgets.remark(Tone.BAD, viewer.say(fault))),
                                    each(checked, words -> p(viewer.say(words))),
                                    each(check.advice(), words -> HtmlWidgets.remark(Tone.WARN, viewer.say(words))),
                                    HtmlWidgets.ifPresent(plan, view -> view.render(viewer)),
                                    h2(file.name()),
                                    pre(file.text()),
                                    HtmlWidgets.block(
                                            "row",
                                            iff(
                                                    faults.isEmpty(),
                                                    Form.post(viewer, "/new", values)
                                                            .mainButton("console.create-paused")
                                                            .render()),
                                            HtmlWidgets.linkIfAllowed(
                                                    viewer, "console.change-values", "/new", values)));
                        });
    }

    private Optional<PlanView> plan(Scenario scenario, RunLauncher launcher, List<Message> faults) {
        try {
            return Optional.of(scenario)
                    .filter(any -> !scenario.isPushed())
                    .map(any -> new PlanView(
                            new ChangePlanner(
                                            launcher,
                                            scenario,
                                            project().folder().stateFolder())
                                    .plan(Optional.empty(), Optional.empty()),
                            scenario.withdrawalToCome()));
        } catch (MessageException e) {
            faults.add(e.message());
            return Optional.empty();
        }
    }

    /** Paused first, since the service runs a file as soon as it is there. */
    public ConsoleResponse create() {
        TextFile file = file();
        String name = draft(file).name();
        request.log(name, Message.of("console.create-from", template()));
        request.ledger().ticks().pause(name, true);
        project().folder().create(file);
        boolean waits = request.project().promoted().isPresent();
        return new ConsoleResponse.Redirect(
                ConsoleRequest.url(waits ? "/changes" : "/scenario", "name", name),
                Tone.GOOD,
                Message.of(waits ? "console.created-waits" : "console.created", name));
    }
}
