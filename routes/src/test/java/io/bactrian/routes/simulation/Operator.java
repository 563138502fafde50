package io.bactrian.routes.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Backups;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Finding;
import io.bactrian.ledger.FindingStore;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerStore;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.SqliteLedgerStore;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunListener;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.Recheck;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.TextFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.util.FileUtil;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.Jdbi;

/** Gives Bactrian its commands in a history, restarts it after a crash, and follows the cures that it names. */
final class Operator implements AutoCloseable {
    private final CamelContext context;
    private final Path home;
    private final Project project;
    private final Map<ScenarioText, Scenario> loaded = new HashMap<>();
    private World world = new World(0);
    private Model model;
    private Ledger ledger;
    private RunLauncher launcher;
    private LedgerStore ledgerStore;

    Operator(CamelContext context, Path home) {
        this.context = context;
        this.home = home;
        this.project = new Project(new ProjectFolder(home, Optional.empty()), Map.of(), new SecretMasker());
        open();
    }

    /** With an empty ledger. */
    void begin(World next, Model its) {
        Jdbi.create(ledgerStore.connections())
                .useTransaction(handle -> Stream.of(
                                "record",
                                "compact_record",
                                "unsettled_batch",
                                "sample",
                                "dead_letter",
                                "event",
                                "member",
                                "bundle",
                                "source_field",
                                "restored",
                                "finding",
                                "record_number",
                                "recheck",
                                "run",
                                "scenario")
                        .forEach(table -> handle.execute("delete from " + table)));
        world = next;
        model = its;
        loaded.clear();
    }

    @Override
    public void close() {
        ledger.close();
    }

    private void open() {
        ledgerStore = new SqliteLedgerStore(home);
        ledger = Ledger.open(new MortalStore(ledgerStore, name -> world.moment(name)));
        launcher = new RunLauncher(context, ledger, () -> world.instant(), waitsInWorldTime());
    }

    User.Backup backup() {
        Path file = home.resolve("backup.db");
        return new User.Backup() {
            @Override
            public void save() {
                FileUtil.deleteFile(file.toFile());
                Backups.save(ledger, file);
            }

            @Override
            public void restore() {
                launcher.close();
                ledger.close();
                Path replaced = Backups.restore(
                        file, Backups.Age.STALE, List.of(model.file.name()), () -> new SqliteLedgerStore(home), home);
                FileUtil.deleteFile(replaced.toFile());
                open();
            }
        };
    }

    private RunListener waitsInWorldTime() {
        return new RunListener() {
            @Override
            public void progress(RunCounts counts) {
                assertThat(counts.pending()).isNotNegative();
            }

            @Override
            public void notice(Message words) {
                world.tell(words.toString());
                Pattern.compile("may still land; waiting (\\d+)ms")
                        .matcher(words.toString())
                        .results()
                        .forEach(wait -> world.pass(Duration.ofMillis(Long.parseLong(wait.group(1)) + 1)));
            }
        };
    }

    void checkPlan() {
        model.shop.served.clear();
        new PlanCheck(world, model, launcher, scenario(), home).check();
        model.checkWrites(Set.of());
    }

    /** @return whether it ended well */
    boolean recheck() {
        world.tell("RECHECK");
        try {
            new Recheck(launcher, scenario(), home).run(this::scenario);
            return true;
        } catch (RuntimeException e) {
            world.tell("the recheck fails: " + e);
            assertThat(world.isDead() || e instanceof MessageException)
                    .as("%s", ExceptionUtils.getStackTrace(e))
                    .isTrue();
            world.restart();
            return false;
        }
    }

    List<Finding> findings() {
        return ledger.findings().open(model.file.name(), 0, 1000).stream()
                .map(FindingStore.Stored::finding)
                .toList();
    }

    /** The user does what status and the runs ask for, and no more. */
    void finish() {
        assertThat(run(RunRequest.Pull.ORDINARY)).isTrue();
        if (!ledger.history()
                .state(model.file.name())
                .orElseThrow()
                .identity()
                .stepsDigest()
                .equals(scenario().identity().stepsDigest())) {
            assertThat(run(pull(Optional.of(Instant.EPOCH), Set.of(), RunRequest.Relocation.REFUSE)))
                    .isTrue();
        }
        assertThat(run(new RunRequest.Replay(Set.of(), Set.of()))).isTrue();
        for (int turn = 0; turn < 3 && ledger.outstanding(model.file.name()).held() > 0; turn++) {
            assertThat(run(pull(Optional.empty(), Set.of(RunOption.CONFIRM), RunRequest.Relocation.REFUSE)))
                    .isTrue();
            assertThat(run(new RunRequest.Replay(Set.of(), Set.of()))).isTrue();
        }
    }

    private RunRequest pull(Optional<Instant> from, Set<RunOption> options, RunRequest.Relocation relocation) {
        return new RunRequest.Pull(
                from.filter(any -> model.job != Job.GROUPS), Optional.empty(), Optional.empty(), options, relocation);
    }

    private Scenario scenario() {
        return loaded.computeIfAbsent(
                model.file, file -> project.draft(file.name(), new TextFile("s.yaml", file.yaml(model.job))));
    }

    RunRequest anyRequest() {
        return switch (world.dice.nextInt(8)) {
            case 0 -> new RunRequest.Replay(Set.of(), Set.of());
            case 1 -> new RunRequest.DueLetters();
            case 2 ->
                pull(
                        Optional.of(world.instant().minusSeconds(1 + world.dice.nextInt(5000))),
                        model.job.recovery == TargetSpec.Recovery.REPEAT && world.dice.nextBoolean()
                                ? Set.of(RunOption.RESEND)
                                : Set.of(),
                        RunRequest.Relocation.REFUSE);
            case 3 -> pull(Optional.empty(), Set.of(RunOption.CONFIRM), RunRequest.Relocation.REFUSE);
            default -> RunRequest.Pull.ORDINARY;
        };
    }

    /** @return whether it ended well, after any cure that it named */
    boolean run(RunRequest request) {
        String error = attempt(request);
        Matcher rename = Pattern.compile("bactrian rename (\\w+) (\\w+)").matcher(error);
        if (rename.find()) {
            world.withoutFaults(() -> ledger.names().rename(rename.group(1), rename.group(2)));
            return run(request);
        }
        if (error.contains("the table is empty")) {
            model.forgot = true;
            return run(pull(Optional.empty(), Set.of(), RunRequest.Relocation.FRESH));
        }
        return error.isEmpty();
    }

    /** @return its error; empty if it ended well */
    private String attempt(RunRequest request) {
        world.tell("RUN " + request);
        model.shop.served.clear();
        Set<String> before = letters();
        Set<String> confirmed = request.options().contains(RunOption.CONFIRM) ? shown() : Set.of();
        try {
            RunSummary summary = launcher.run(scenario(), request).summary();
            world.tell(summary.status() + " " + summary.counts() + " "
                    + summary.error().orElse(Message.NONE).toString() + " " + letters());
            assertThat(summary.error().orElse(Message.NONE).toString()).doesNotContain("unexpected");
            if (summary.status() == RunSummary.Status.DONE && !model.isEditedByHand) {
                model.checkRun(summary.counts(), before, letters());
            }
            return summary.error().orElse(Message.NONE).toString();
        } catch (ConfigException e) {
            return e.getMessage();
        } catch (RuntimeException e) {
            if (!world.isDead()) {
                throw e;
            }
            world.restart();
            return "crashed";
        } finally {
            if (!model.isEditedByHand) {
                model.checkWrites(confirmed);
            }
        }
    }

    /** Every key that the brake holds, of which a user sees the count and the first few. */
    private Set<String> shown() {
        Set<String> keys = Jdbi.create(ledgerStore.connections())
                .withHandle(handle -> handle.select(
                                "select r.target_key from dead_letter d join record r using (scenario_id, source_key) where cause = 'brake' and closed_as is null and in_target")
                        .mapTo(String.class)
                        .set());
        keys.forEach(key -> world.tell("--yes for " + key));
        return keys;
    }

    Set<String> letters() {
        return ledger.deadLetters().open(Optional.of(model.file.name()), 0, 1000).stream()
                .map(DeadLetter::key)
                .collect(Collectors.toSet());
    }
}
