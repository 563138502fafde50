package io.bactrian.transforms.steps;

import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.YamlMappingEditor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Every field that some steps give a value, with the source's fields that the value comes from. */
public final class MappingTable {
    /**
     * @param step map, set, lookup or group
     * @param name dotted; a line's field comes after the name of its list
     */
    public record Entry(String step, String name, String value, List<String> sourceFields, FileLocation location) {}

    /** Where the fields of a record, or of a line, come from at one point of the steps. */
    private static final class Origins {
        final Map<String, List<String>> given = new HashMap<>();
        final Map<String, Origins> lists = new HashMap<>();

        /** Before the name of a field that no step has given. Absent once a map has dropped those. */
        final Optional<String> prefix;

        @Nullable
        Origins parent;

        Origins(Optional<String> prefix, @Nullable Origins parent) {
            this.prefix = prefix;
            this.parent = parent;
        }

        List<String> of(String name) {
            if (parent != null && name.startsWith(AllowedNames.PARENT + ".")) {
                return parent.of(StringUtils.substringAfter(name, "."));
            }
            List<String> found = given.entrySet().stream()
                    .filter(field -> (name + ".").startsWith(field.getKey() + ".")
                            || field.getKey().startsWith(name + "."))
                    .flatMap(field -> field.getValue().stream())
                    .toList();
            boolean isOwn = given.keySet().stream().noneMatch(field -> (name + ".").startsWith(field + "."))
                    && !name.matches("(env|run|result|parent)\\..*");
            return Stream.concat(found.stream(), prefix.filter(any -> isOwn).map(start -> start + name).stream())
                    .toList();
        }

        List<String> of(Stream<Template> values) {
            return values.flatMap(Template::namesRead)
                    .flatMap(name -> of(name).stream())
                    .distinct()
                    .toList();
        }

        Origins linesOf(String list) {
            Origins lines = lists.computeIfAbsent(
                    list, any -> new Origins(of(list).stream().findFirst().map(name -> name + "."), null));
            lines.parent = this;
            return lines;
        }
    }

    private final List<Entry> entries;
    private final String list;
    private Origins origins;

    private MappingTable(List<Entry> entries, String list, Origins origins) {
        this.entries = entries;
        this.list = list;
        this.origins = origins;
    }

    /** In the order of the steps. */
    public static List<Entry> of(StepChain steps) {
        MappingTable table = new MappingTable(new ArrayList<>(), "", new Origins(Optional.of(""), null));
        steps.forEach(table::add);
        return table.entries;
    }

    private void add(Settings setting, Step step) {
        if (step instanceof MapStep map) {
            addLines(setting.name(), map);
        } else if (step instanceof LookupStep lookup) {
            String match = setting.require("match").entries().entrySet().stream()
                    .map(line -> line.getKey() + " = " + YamlMappingEditor.typed(line.getValue()))
                    .collect(Collectors.joining(", "));
            give(
                    origins,
                    new Entry(
                            setting.name(), lookup.into(), match, origins.of(lookup.templates()), setting.location()));
        } else if (step instanceof EachStep each) {
            MappingTable inner = new MappingTable(entries, list + each.field() + ".", origins.linesOf(each.field()));
            each.steps().forEach(inner::add);
            origins.lists.put(each.field(), inner.origins);
        } else if (step instanceof SplitStep split) {
            origins = origins.linesOf(split.list().name());
        } else if (step instanceof GroupStep) {
            addGroup(setting);
        }
    }

    private void addLines(String step, MapStep map) {
        Origins next = map.kind() == MapStep.Kind.SET ? origins : new Origins(Optional.empty(), origins.parent);
        Iterator<Template> values = map.templates().iterator();
        map.lines().forEach(line -> {
            Template value = values.next();
            value.fields()
                    .flatMap(field -> Stream.ofNullable(origins.lists.get(field)))
                    .findFirst()
                    .ifPresent(lines -> next.lists.put(line.name(), lines));
            give(
                    next,
                    new Entry(
                            step,
                            line.name(),
                            YamlMappingEditor.typed(line.value()),
                            origins.of(Stream.of(value)),
                            line.value().location()));
        });
        origins = next;
    }

    private void addGroup(Settings group) {
        Origins next = new Origins(Optional.empty(), null);
        Stream.of("by", "sum")
                .forEach(use -> group.items(use)
                        .forEach(field -> give(
                                next,
                                new Entry(
                                        group.name(), field.text(), use, origins.of(field.text()), field.location()))));
        group.find("into").ifPresent(into -> next.lists.put(into.text(), origins));
        origins = next;
    }

    private void give(Origins record, Entry entry) {
        record.given.put(entry.name, entry.sourceFields);
        entries.add(new Entry(entry.step, list + entry.name, entry.value, entry.sourceFields, entry.location));
    }
}
