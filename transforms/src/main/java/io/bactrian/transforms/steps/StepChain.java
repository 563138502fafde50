package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.TimeZoneConverter;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scenario's steps, compiled: from the record as read to the records as they will be sent. */
public final class StepChain {
    public static final SettingsSchema EACH = SettingsSchema.of().needs("in", "steps");

    public static final StepChain NONE = new StepChain(List.of());

    /** Where steps stand, which decides what they may do. */
    public enum Place {
        SCENARIO,
        EACH,
        TARGET;

        public SettingsSchema kinds() {
            SettingsSchema common = SettingsSchema.of("filter", "map", "set", "each", "lookup", "to");
            return switch (this) {
                case SCENARIO -> common.and("split", "group");
                case EACH -> common.and("split");
                case TARGET -> common;
            };
        }
    }

    /** @param id stays the same while the step does, so that a count of what passed it can be stored */
    public record Label(String id, Settings setting) {}

    /** Hears of each piece that is still live after a step. */
    public interface Counter {
        void passed(int record, Label step);
    }

    private record Labelled(Label label, Step step) {}

    private final List<Labelled> steps;

    private StepChain(List<Labelled> steps) {
        this.steps = steps;
    }

    public static StepChain compile(
            List<Settings> items, Place place, AllowedNames start, StepResourceFactory resources) {
        List<Labelled> steps = new ArrayList<>();
        ConfigErrors faults = new ConfigErrors();
        boolean afterSplit = false;
        for (Settings item : items) {
            AllowedNames allowedNames = afterSplit ? start.and(AllowedNames.PARENT) : start;
            faults.check(() -> {
                if (item.entries().size() != 1) {
                    throw item.location().error("step.each-step-one-word");
                }
                Settings step =
                        place.kinds().check(item).entries().values().iterator().next();
                String id = Digests.fingerprint(place + " " + steps.size() + item.canonical())
                        .substring(0, 8);
                steps.add(new Labelled(new Label(id, step), step(step, allowedNames, resources)));
            });
            afterSplit = item.isMapping()
                    && (item.find("split").isPresent()
                            || (afterSplit && item.find("group").isEmpty()));
        }
        faults.throwIfAny();
        return new StepChain(steps);
    }

    private static Step step(Settings step, AllowedNames allowedNames, StepResourceFactory resources) {
        return switch (step.name()) {
            case "filter" -> new FilterStep(step, allowedNames);
            case "map" -> new MapStep(MapStep.Kind.MAP, step, allowedNames);
            case "set" -> new MapStep(MapStep.Kind.SET, step, allowedNames);
            case "split" -> new SplitStep(new ListSelector(step, allowedNames));
            case "lookup" -> new LookupStep(step, allowedNames, resources);
            case "to" -> new ToStep(resources.processor(step));
            case "group" -> new GroupStep(step);
            default -> each(EACH.check(step), allowedNames, resources);
        };
    }

    private static Step each(Settings step, AllowedNames allowedNames, StepResourceFactory resources) {
        Settings in = step.require("in");
        if (in.source().contains("${") || in.source().contains(".")) {
            throw in.error("step.bare-name-field-holds");
        }
        return new EachStep(
                in.text(),
                new ListSelector(in, allowedNames),
                compile(step.require("steps").items(), Place.EACH, allowedNames.and(AllowedNames.PARENT), resources));
    }

    /** The step that a connection's {@code timezone} adds. */
    public static StepChain rezoning(Settings timezone, TimeZoneConverter shift) {
        return new StepChain(List.of(new Labelled(
                new Label(Digests.fingerprint(shift.toString()).substring(0, 8), timezone), new TimeZoneStep(shift))));
    }

    /** A step that gives each line of a list one more field. */
    public static StepChain settingInLines(String list, String field, Settings value, AllowedNames names) {
        Template template = Template.compile(
                value, names.where(AllowedNames.Fields.REQUIRED).and(LineFieldStep.LINE));
        return new StepChain(List.of(new Labelled(
                new Label(Digests.fingerprint(field + value.canonical()).substring(0, 8), value),
                new LineFieldStep(list, field, template))));
    }

    /** Whether a step needs fields that a map may have dropped. */
    public boolean readsSource() {
        return all().anyMatch(LineFieldStep.class::isInstance) || templates().anyMatch(Template::readsSource);
    }

    public StepChain then(StepChain more) {
        return new StepChain(Stream.concat(steps.stream(), more.steps.stream()).toList());
    }

    /** For each record, what it has become: one piece, unless there is a split. */
    public List<List<StepRecord>> apply(List<EvaluationScope> records, LookupCache lookups, Counter counter) {
        List<StepRecord> pieces = IntStream.range(0, records.size())
                .mapToObj(index -> new StepRecord(index, records.get(index)))
                .toList();
        List<List<StepRecord>> results = records.stream()
                .<List<StepRecord>>map(record -> new ArrayList<>(1))
                .toList();
        run(pieces, lookups, counter)
                .forEach(piece -> results.get(piece.origin()).add(piece));
        return results;
    }

    List<StepRecord> run(List<StepRecord> pieces, LookupCache lookups, Counter counter) {
        List<StepRecord> current = pieces;
        for (Labelled next : steps) {
            current = next.step.apply(current, lookups);
            current.stream().filter(StepRecord::isLive).forEach(piece -> counter.passed(piece.origin(), next.label));
        }
        return current;
    }

    private Stream<Step> all() {
        return steps.stream().map(Labelled::step);
    }

    void forEach(BiConsumer<Settings, Step> action) {
        steps.forEach(next -> action.accept(next.label.setting, next.step));
    }

    public List<Label> labels() {
        return steps.stream().map(Labelled::label).toList();
    }

    /** Every {@code map}, those inside an {@code each} too, in order. */
    public List<MapStepDefinition> mappings() {
        return all().flatMap(Step::mappings).toList();
    }

    /** The fields of the result, lines' included, where a {@code map} makes them certain. */
    public Optional<List<MapStepDefinition.Line>> result() {
        List<MapStepDefinition.Line> lines = new ArrayList<>();
        all().filter(MapStep.class::isInstance).map(MapStep.class::cast).forEach(step -> {
            if (step.kind() == MapStep.Kind.MAP) {
                lines.clear();
            }
            step.lines().forEach(lines::add);
        });
        Map<String, MapStepDefinition> byEntry = new LinkedHashMap<>();
        mappings().forEach(inner -> entryOf(inner).ifPresent(entry -> byEntry.put(entry, inner)));
        byEntry.forEach((entry, inner) -> inner.lines()
                .forEach(line -> lines.add(new MapStepDefinition.Line(entry + "." + line.name(), line.value()))));
        return fixesFields() ? Optional.of(lines) : Optional.empty();
    }

    /** The field of the result whose lines this maps. */
    public Optional<String> entryOf(MapStepDefinition inner) {
        return mappings().stream()
                .filter(outer -> outer.list().isEmpty())
                .reduce((earlier, later) -> later)
                .flatMap(last -> last.fieldFilledBy(inner));
    }

    /** Whether records and what is sent are not one to one. */
    public boolean reshapes() {
        return all().anyMatch(step -> step instanceof SplitStep || step instanceof GroupStep);
    }

    /** If not, a record's result depends on nothing but the record, so it may be worked out early. */
    public boolean callsOut() {
        return all().anyMatch(Step::callsOut);
    }

    public List<GroupStep> groups() {
        return all().filter(GroupStep.class::isInstance)
                .map(GroupStep.class::cast)
                .toList();
    }

    /** The steps before, between and after the groups: one segment more than there are groups. Each later one begins with its group's results. */
    public List<StepChain> segments() {
        List<List<Labelled>> segments = new ArrayList<>(List.of(new ArrayList<>()));
        for (Labelled next : steps) {
            if (next.step instanceof GroupStep) {
                segments.add(new ArrayList<>());
            }
            segments.get(segments.size() - 1).add(next);
        }
        return segments.stream().map(StepChain::new).toList();
    }

    Stream<Template> templates() {
        return all().flatMap(Step::templates);
    }

    public boolean usesVariable(String name) {
        return templates().anyMatch(template -> template.usesVariable(name));
    }

    /** The names of the top-level fields that any step reads. */
    public Stream<String> fieldsRead() {
        return templates().flatMap(Template::fields);
    }

    /** Whether a {@code map} names the result's fields, so that every record has the same ones. */
    public boolean fixesFields() {
        return !mayGive("\0");
    }

    /** False only where a {@code map} makes it certain that the result lacks this field. */
    public boolean mayGive(String name) {
        boolean possible = true;
        for (Step step : all().toList()) {
            if (step instanceof MapStep lines) {
                possible = lines.mayGive(name) || (possible && lines.kind() == MapStep.Kind.SET);
            } else {
                possible |= step instanceof ToStep
                        || step instanceof SplitStep
                        || step instanceof GroupStep
                        || (step instanceof LookupStep lookup && name.startsWith(lookup.into()));
            }
        }
        return possible;
    }
}
