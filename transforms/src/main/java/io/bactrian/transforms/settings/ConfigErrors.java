package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Gathers the faults of parts that do not depend on each other, so that a person hears of them all at once. */
public final class ConfigErrors {
    private static final Pattern PLACE = Pattern.compile("(.*?):(\\d{1,9}): .*");

    private final Set<Message> found = new LinkedHashSet<>();
    private final Set<String> mistyped = new HashSet<>();

    /** @throws ConfigException with the faults of every item that has any */
    public static <T, R> List<R> mapAll(Collection<T> items, Function<T, R> load) {
        ConfigErrors faults = new ConfigErrors();
        List<R> loaded = items.stream()
                .flatMap(item -> faults.attempt(() -> load.apply(item)).stream())
                .toList();
        faults.throwIfAny();
        return loaded;
    }

    /** Nothing if it has a fault. */
    public <T> Optional<T> attempt(Supplier<T> load) {
        try {
            return Optional.of(load.get());
        } catch (ConfigException e) {
            add(e);
            return Optional.empty();
        }
    }

    public void check(Runnable check) {
        try {
            check.run();
        } catch (ConfigException e) {
            add(e);
        }
    }

    /** Any later complaint about the lines that are wrong so far would only be a consequence. */
    public void ruleOutTheirLines() {
        found.stream().map(ConfigErrors::place).forEach(mistyped::add);
    }

    public void add(ConfigException fault) {
        fault.faults().stream()
                .filter(words -> !mistyped.contains(place(words)))
                .forEach(found::add);
    }

    private static String place(Message fault) {
        Matcher place = PLACE.matcher(fault.toString());
        return place.matches() ? place.group(1) + ":" + StringUtils.leftPad(place.group(2), 9, '0') : fault.toString();
    }

    /** By file and line. */
    public List<Message> all() {
        return found.stream().sorted(Comparator.comparing(ConfigErrors::place)).toList();
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new ConfigException(all());
        }
    }
}
