package io.bactrian.routes.service;

import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Notices changed scenario files. One is loaded only once two looks agree, since an editor may be half way through it. */
final class ScenarioFileWatcher {
    private final Project project;
    private final Consumer<Scenario> install;
    private final Consumer<String> remove;
    private final BiConsumer<String, Optional<Message>> report;
    private Map<String, String> inUse = Map.of();
    private Map<String, String> lastSeen = Map.of();

    /** @param report is given a scenario's name, and its fault if it has one */
    ScenarioFileWatcher(
            Project project,
            Consumer<Scenario> install,
            Consumer<String> remove,
            BiConsumer<String, Optional<Message>> report) {
        this.project = project;
        this.install = install;
        this.remove = remove;
        this.report = report;
    }

    void loadAll() {
        inUse = project.folder().scenarioStamps();
        for (String name : inUse.keySet()) {
            install.accept(project.scenario(name));
            report.accept(name, Optional.empty());
        }
    }

    /** For a file that is known to be whole. */
    synchronized void lookNow() {
        lastSeen = project.folder().scenarioStamps();
        look();
    }

    synchronized void look() {
        Map<String, String> now = project.folder().scenarioStamps();
        if (now.equals(lastSeen) && !now.equals(inUse)) {
            Map<String, String> before = inUse;
            inUse = now;
            before.keySet().stream().filter(name -> !now.containsKey(name)).forEach(remove);
            now.keySet().stream()
                    .filter(name -> !Objects.equals(now.get(name), before.get(name)))
                    .forEach(this::reload);
        }
        lastSeen = now;
    }

    private void reload(String name) {
        try {
            Scenario scenario = project.scenario(name);
            project.refuseCircles(scenario);
            install.accept(scenario);
            report.accept(name, Optional.empty());
        } catch (ConfigException e) {
            report.accept(name, Optional.of(Message.from(e)));
        }
    }
}
