package io.bactrian.routes.workbench;

import io.bactrian.connectors.Describing;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.RequestRefused;
import io.bactrian.connectors.TargetFields;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.UnknownField;
import io.bactrian.routes.Preview;
import io.bactrian.routes.project.Link;
import io.bactrian.routes.project.MappedFields;
import io.bactrian.routes.project.Project;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Faults;
import io.bactrian.transforms.settings.Location;
import io.bactrian.transforms.settings.Spelling;
import io.bactrian.transforms.steps.Mapping;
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
public final class LiveCheck {
    private final Project project;
    private final CamelContext camel;
    private final Faults faults = new Faults();
    private final Set<String> advice = new LinkedHashSet<>();

    /** By connection, so that a wrong password is tried only once. */
    private final Map<String, String> failures = new LinkedHashMap<>();

    public LiveCheck(Project project, CamelContext camel) {
        this.project = project;
        this.camel = camel;
    }

    /** @param progress hears what was checked, and what could not be */
    public void run(Consumer<String> progress) {
        for (String name : project.scenarioNames()) {
            Scenario scenario = project.scenario(name);
            if (!scenario.isPushed()) {
                ask(
                        scenario.input().link(),
                        scenario.input().location(),
                        () -> progress.accept(name + ": the source answers; records on its first page: "
                                + Preview.firstPage(scenario, camel, Optional.empty(), Optional.empty())
                                        .rows()
                                        .size()));
            }
            for (Scenario.Output output : scenario.outputs()) {
                ask(output.link(), output.location(), () -> progress.accept(name + ": " + compare(output)));
            }
        }
    }

    private void ask(Link link, Location place, Runnable question) {
        try {
            if (!failures.containsKey(link.name())) {
                link.attach(camel);
                faults.check(question);
            }
        } catch (RequestRefused e) {
            faults.add(place.error(String.valueOf(e.getMessage())));
        } catch (TransientFailure | FatalFailure | RecordException e) {
            failures.put(link.name(), String.valueOf(e.getMessage()));
        }
    }

    private String compare(Scenario.Output output) {
        Optional<Describing> described = output.describing();
        Optional<TargetFields> fields = described.flatMap(Describing::fields);
        Optional<Function<Row, List<UnknownField>>> check = described.flatMap(Describing::nameCheck);
        Optional<List<Mapping.Line>> mapped = output.allSteps().result();
        if (fields.isEmpty() && check.isEmpty()) {
            return output.caption() + " has no list of fields to compare with, or is not made yet";
        }
        try (TargetSession session = output.target().open()) {
            advice.addAll(session.notices());
        }
        if (mapped.isEmpty()) {
            return output.caption() + " answers; with no map step, its fields were not compared";
        }
        MappedFields names = new MappedFields(output.allSteps());
        check.ifPresentOrElse(
                deep -> deep.apply(names.outline())
                        .forEach(field -> faults.add(names.locate(field.path())
                                .orElse(output.location())
                                .error(field.message()))),
                () -> mapped.get().stream()
                        .filter(line -> !fields.get().knows(line.name()))
                        .forEach(line -> faults.add(line.value()
                                .location()
                                .error(line.name() + " is not a field of " + output.caption() + "; "
                                        + suggest(line.name(), fields.get())))));
        fields.ifPresent(known -> noteMissing(output, known, names.outline()));
        return output.caption() + " answers; fields compared: " + mapped.get().size();
    }

    private void noteMissing(Scenario.Output output, TargetFields fields, Row outline) {
        List<TargetFields.Field> missing = fields.missingFrom(outline.flat().keySet().stream()
                .map(name -> name.replaceAll("\\[\\d+]", ""))
                .toList());
        if (!fields.fillsRequired()) {
            missing.forEach(field -> faults.add(output.location()
                    .error(output.caption() + " requires " + field.name() + " (" + field.caption()
                            + "), and no step gives it; add " + field.suggestion() + " to the map")));
        } else if (!missing.isEmpty()) {
            advice.add(output.location()
                    + ": these fields are marked as required and are not mapped. Kingdee fills most such fields itself; map one if a save asks for it: "
                    + missing.stream()
                            .map(field -> field.suggestion() + " (" + field.caption() + ")")
                            .collect(Collectors.joining(", ")));
        }
    }

    /** A form has hundreds of fields, so they are not listed. */
    private static String suggest(String name, TargetFields fields) {
        String own = name.replaceFirst("(?i)\\.FNumber$", "");
        return fields.all().stream()
                .map(TargetFields.Field::name)
                .filter(known -> StringUtils.substringAfterLast("." + known, ".")
                        .equalsIgnoreCase(StringUtils.substringAfterLast("." + own, ".")))
                .findFirst()
                .or(() -> Spelling.nearest(
                        own, fields.all().stream().map(TargetFields.Field::name).toList()))
                .map(known -> "did you mean " + known + "?")
                .orElse("the console's editor lists those that it has");
    }

    public List<String> faults() {
        return faults.all();
    }

    /** What may need attention, and is no fault. */
    public List<String> advice() {
        return List.copyOf(advice);
    }

    /** Refused logins and outages. */
    public List<String> failures() {
        return List.copyOf(failures.values());
    }
}
