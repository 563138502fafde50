package io.bactrian.routes.check;

import io.bactrian.connectors.Describing;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.RequestRefusedFailure;
import io.bactrian.connectors.TargetFields;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.UnknownField;
import io.bactrian.routes.config.MappedFieldNames;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.preview.Preview;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.steps.MapStepDefinition;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.StringUtils;

/** What only the other systems can tell of a project whose files are sound. It writes nothing. */
public final class ConnectionCheck {
    private final Project project;
    private final CamelContext camel;
    private final ConfigErrors faults = new ConfigErrors();
    private final Set<Message> advice = new LinkedHashSet<>();

    /** By connection, so that a wrong password is tried only once. */
    private final Map<String, Message> failures = new LinkedHashMap<>();

    public ConnectionCheck(Project project, CamelContext camel) {
        this.project = project;
        this.camel = camel;
    }

    /** @param progress hears what was checked, and what could not be */
    public void run(Consumer<Message> progress) {
        project.scenarioNames().forEach(name -> run(project.scenario(name), progress));
    }

    public void run(Scenario scenario, Consumer<Message> progress) {
        String name = scenario.name();
        if (!scenario.isPushed()) {
            Runnable read = () -> progress.accept(
                    Message.of("check.source-answers-records-first", name, Preview.sizeOfFirstPage(scenario, camel)));
            ask(scenario.input().connection(), scenario.input().location(), read);
        }
        for (Scenario.Output output : scenario.outputs()) {
            Runnable compare = () -> progress.accept(Message.text(name, ": ", compare(output)));
            ask(output.connection(), output.location(), compare);
        }
    }

    private void ask(NamedConnection connection, FileLocation place, Runnable question) {
        try {
            if (!failures.containsKey(connection.name())) {
                connection.attach(camel);
                faults.check(question);
            }
        } catch (RequestRefusedFailure e) {
            faults.add(place.error(Message.from(e)));
        } catch (TransientFailure | FatalFailure | RecordException e) {
            failures.put(connection.name(), Message.from(e));
        }
    }

    private Message compare(Scenario.Output output) {
        Optional<Describing> described = output.describing();
        Optional<TargetFields> fields = described.flatMap(Describing::fields);
        Optional<Function<Row, List<UnknownField>>> check = described.flatMap(Describing::nameCheck);
        Optional<List<MapStepDefinition.Line>> mapped = output.allSteps().result();
        if (fields.isEmpty() && check.isEmpty()) {
            return Message.of("check.no-list-fields-compare", output.caption());
        }
        try (TargetSession session = output.target().open()) {
            advice.addAll(session.notices());
        }
        if (mapped.isEmpty()) {
            return Message.of("check.answers-no-map-step", output.caption());
        }
        MappedFieldNames names = new MappedFieldNames(output.allSteps());
        if (check.isPresent()) {
            for (UnknownField field : check.get().apply(names.outline())) {
                faults.add(names.locate(field.path()).orElse(output.location()).error(field.message()));
            }
        } else {
            mapped.get().stream()
                    .filter(line -> !fields.get().knows(line.name()))
                    .forEach(line -> {
                        Message hint = suggest(line.name(), fields.get());
                        faults.add(
                                line.value().location().error("check.not-field", line.name(), output.caption(), hint));
                    });
        }
        fields.ifPresent(known -> noteMissing(output, known, names.outline()));
        return Message.of(
                "check.answers-fields-compared", output.caption(), mapped.get().size());
    }

    private void noteMissing(Scenario.Output output, TargetFields fields, Row outline) {
        List<TargetFields.Field> missing = fields.missingFrom(outline.flat().keySet().stream()
                .map(name -> name.replaceAll("\\[\\d+]", ""))
                .toList());
        if (!fields.fillsRequired()) {
            FileLocation at = output.location();
            missing.forEach(field -> faults.add(at.error(
                    "check.requires-no-step-gives",
                    output.caption(),
                    field.name(),
                    field.caption(),
                    field.suggestion())));
        } else if (!missing.isEmpty()) {
            String listed = missing.stream()
                    .map(field -> field.suggestion() + " (" + field.caption() + ")")
                    .collect(Collectors.joining(", "));
            advice.add(Message.of("check.these-fields-marked-required", output.location(), listed));
        }
    }

    /** A form has hundreds of fields, so they are not listed. */
    private static Message suggest(String name, TargetFields fields) {
        String own = name.replaceFirst("(?i)\\.FNumber$", "");
        List<String> names = fields.all().stream().map(TargetFields.Field::name).toList();
        return names.stream()
                .filter(known -> StringUtils.substringAfterLast("." + known, ".")
                        .equalsIgnoreCase(StringUtils.substringAfterLast("." + own, ".")))
                .findFirst()
                .or(() -> SpellingSuggester.nearest(own, names))
                .map(known -> Message.of("settings.did-you-mean", known))
                .orElse(Message.of("check.console-editor-lists-those"));
    }

    public List<Message> faults() {
        return faults.all();
    }

    /** What may need attention, and is no fault. */
    public List<Message> advice() {
        return List.copyOf(advice);
    }

    /** Refused logins and outages. */
    public List<Message> failures() {
        return List.copyOf(failures.values());
    }
}
