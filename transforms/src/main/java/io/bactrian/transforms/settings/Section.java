package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings that one part of a file may have. Loading checks against it, and the JSON Schema is made from it. */
public record Section(Map<String, Value> settings, Set<String> required) {
    public sealed interface Value {}

    /** Its reader judges it. */
    public record Free() implements Value {}

    /** @param several whether a list of the words will do */
    public record Choice(List<String> words, boolean several) implements Value {}

    /** Where it is not a group of keys, its reader judges it. */
    public record Nested(Section section) implements Value {}

    public static Section of(String... names) {
        return new Section(Map.of(), Set.of()).and(names);
    }

    public Section and(String... names) {
        return with(List.of(names), new Free());
    }

    public Section needs(String... names) {
        Set<String> all = new LinkedHashSet<>(required);
        all.addAll(List.of(names));
        return new Section(and(names).settings, all);
    }

    public Section flags(String... names) {
        return with(List.of(names), new Choice(List.of("true", "false"), false));
    }

    public Section choice(String name, String... words) {
        return with(List.of(name), new Choice(List.of(words), false));
    }

    public Section choices(String name, String... words) {
        return with(List.of(name), new Choice(List.of(words), true));
    }

    public Section nested(String name, Section inner) {
        return with(List.of(name), new Nested(inner));
    }

    public Section plus(Section other) {
        Section both = needs(other.required.toArray(String[]::new));
        Map<String, Value> all = new LinkedHashMap<>(both.settings);
        all.putAll(other.settings);
        return new Section(all, both.required);
    }

    private Section with(List<String> names, Value value) {
        Map<String, Value> all = new LinkedHashMap<>(settings);
        names.forEach(name -> all.put(name, value));
        return new Section(all, required);
    }

    /**
     * Refuses any other key, since a misspelt one would be ignored without a word.
     *
     * @throws ConfigException with every fault that this can see
     */
    public Settings check(Settings given) {
        List<ConfigException> faults = new ArrayList<>();
        given.entries().forEach((name, value) -> {
            try {
                check(value, given);
            } catch (ConfigException e) {
                faults.add(e);
            }
        });
        // One that is misspelt has been named already.
        required.stream()
                .filter(name -> given.find(name).isEmpty()
                        && given.entries().keySet().stream()
                                .noneMatch(other -> !settings.containsKey(other) && Spelling.isNear(other, name)))
                .forEach(name -> faults.add(given.error(Message.of("settings.needs", name))));
        if (!faults.isEmpty()) {
            throw new ConfigException(
                    faults.stream().flatMap(fault -> fault.faults().stream()).toList());
        }
        return given;
    }

    private void check(Settings value, Settings owner) {
        Value kind = settings.get(value.name());
        if (kind == null) {
            // In { password: ab,cd } the stray key is half of a secret.
            throw value.isNull()
                    ? owner.at(value.location()).error(Message.of("settings.stray-word-here-quote"))
                    : value.error(Message.of(
                            "settings.not-setting", owner.label(), Spelling.suggest(value.name(), settings.keySet())));
        }
        if (kind instanceof Choice choice) {
            (choice.several ? value.items() : List.of(value))
                    .forEach(word -> word.oneOf(choice.words.toArray(String[]::new)));
        } else if (kind instanceof Nested nested && value.isMapping()) {
            nested.section.check(value);
        }
    }
}
