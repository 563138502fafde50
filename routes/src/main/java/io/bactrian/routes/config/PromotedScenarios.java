package io.bactrian.routes.config;

import static java.util.Objects.requireNonNull;

import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.PromotionStore;
import io.bactrian.ledger.PromotionStore.Promotion;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The copies that a named environment runs, beside the files that may be newer. */
public final class PromotedScenarios {
    /** It is read as text, since a scenario must stop even if the rest of its file is half edited. */
    private static final Pattern DISABLED = Pattern.compile("(?im)^enabled\\s*:\\s*[\"']?(false|no|off)\\b.*\\R?");

    private final Project written;
    private final PromotionStore store;
    private final Map<String, ScenarioCopy> onTrial;

    private PromotedScenarios(Project written, PromotionStore store, Map<String, ScenarioCopy> onTrial) {
        this.written = written;
        this.store = store;
        this.onTrial = onTrial;
    }

    /** The project as its environment runs it. The environment's first use promotes all files as they are. */
    public static Project toRun(Project written, Supplier<Ledger> ledger) {
        if (written.folder().environment().isPresent()
                && !ledger.get().promotions().isUsed()) {
            ledger.get()
                    .promotions()
                    .addFirst(written.scenarioNames().stream()
                            // One that cannot even be read waits, and does not stop the others.
                            .flatMap(name -> new ConfigErrors()
                                            .attempt(() -> promotion(
                                                    name,
                                                    systemUser(),
                                                    ScenarioCopy.of(written, name),
                                                    Optional.empty()))
                                            .stream())
                            .toList());
        }
        return toShow(written, ledger);
    }

    /** As {@link #toRun}, for a command that is no use of the environment. */
    public static Project toShow(Project written, Supplier<Ledger> ledger) {
        return written.folder().environment().isPresent()
                        && ledger.get().promotions().isUsed()
                ? written.running(new PromotedScenarios(written, ledger.get().promotions(), Map.of()))
                : written;
    }

    /** Who promotes from the command line. */
    public static String systemUser() {
        return System.getProperty("user.name", "");
    }

    private static Promotion promotion(String name, String by, ScenarioCopy copy, Optional<Instant> replaces) {
        return new Promotion(name, Instant.now(), by, copy.texts(), replaces);
    }

    public Project written() {
        return written;
    }

    /** The project as it would run with these copies. */
    public Project with(Map<String, ScenarioCopy> copies) {
        return written.running(new PromotedScenarios(written, store, copies));
    }

    List<String> names() {
        Set<String> names = new TreeSet<>(store.versions().keySet());
        onTrial.forEach((name, copy) -> {
            if (copy.isEmpty()) {
                names.remove(name);
            } else {
                names.add(name);
            }
        });
        return List.copyOf(names);
    }

    /** For each scenario, something that changes whenever what is to run does. */
    Map<String, String> stamps() {
        Map<String, String> stamps = store.versions();
        Map<String, String> files = written.folder().scenarioFiles();
        stamps.replaceAll((name, version) ->
                version + (files.containsKey(name) && saysDisabled(requireNonNull(files.get(name)))));
        return stamps;
    }

    public ScenarioCopy copy(String name) {
        return Optional.ofNullable(onTrial.get(name))
                .or(() -> store.current(name).map(promotion -> new ScenarioCopy(promotion.files())))
                .orElse(ScenarioCopy.NONE);
    }

    public ScenarioCopy today(String name) {
        return ScenarioCopy.of(written, name);
    }

    /** What an undo would bring back. Nothing if the scenario is as the environment's first use took it. */
    public Optional<ScenarioCopy> before(String name) {
        return store.current(name)
                .flatMap(Promotion::replaces)
                .map(any -> store.current(name)
                        .flatMap(store::replacedBy)
                        .map(earlier -> new ScenarioCopy(earlier.files()))
                        .orElse(ScenarioCopy.NONE));
    }

    /** {@code enabled: false} needs no promotion. */
    boolean isDisabledInFile(String name) {
        return Optional.ofNullable(written.folder().scenarioFiles().get(name))
                .filter(this::saysDisabled)
                .isPresent();
    }

    private boolean saysDisabled(String path) {
        return new ConfigErrors()
                .attempt(() -> written.folder().read(path))
                .filter(file -> DISABLED.matcher(file.text()).find())
                .isPresent();
    }

    /** Whether its files are not those that run: edited, new or deleted. */
    public boolean differs(String name) {
        ScenarioCopy promoted = copy(name);
        return new ConfigErrors()
                .attempt(() -> today(name))
                .filter(today -> today.equals(promoted) || enabled(today).equals(promoted))
                .isEmpty();
    }

    private static ScenarioCopy enabled(ScenarioCopy copy) {
        Map<String, String> texts = new TreeMap<>(copy.texts());
        texts.computeIfPresent(
                ScenarioCopy.SCENARIO,
                (any, text) -> DISABLED.matcher(text).replaceFirst("").stripTrailing() + "\n");
        return new ScenarioCopy(texts);
    }

    /** Those that differ, in order of name. */
    public List<String> waiting() {
        return Stream.concat(names().stream(), written.scenarioNames().stream())
                .distinct()
                .sorted()
                .filter(this::differs)
                .toList();
    }

    /** Present while its files differ. */
    public Optional<Message> notice(String name) {
        if (!differs(name)) {
            return Optional.empty();
        }
        String command = written.folder().command("promote", name);
        if (copy(name).isEmpty()) {
            return Optional.of(Message.of("promote.not-promoted-yet", command));
        }
        return Optional.of(
                written.scenarioNames().contains(name)
                        ? Message.of("promote.newer-file-waits", command)
                        : Message.of("promote.file-is-gone", command));
    }

    /** Whoever has just edited a file expects the edit to apply. */
    public void requireSame(String name) {
        if (differs(name)) {
            throw new ConfigException(
                    "promote.file-differs", name, written.folder().command("promote", name));
        }
    }

    /** In one commit. */
    public void promote(Map<String, ScenarioCopy> copies, String by) {
        store.add(copies.entrySet().stream()
                // Before its first promotion, a scenario was not there.
                .map(copy -> promotion(
                        copy.getKey(),
                        by,
                        copy.getValue(),
                        store.current(copy.getKey()).map(Promotion::at).or(() -> Optional.of(Instant.EPOCH))))
                .toList());
    }

    /** Brings back what each ran before. Another undo goes further back. */
    public void undo(Collection<String> names, String by) {
        store.add(names.stream()
                .map(name -> promotion(
                        name,
                        by,
                        before(name).orElseThrow(),
                        store.current(name).flatMap(store::replacedBy).flatMap(Promotion::replaces)))
                .toList());
    }
}
