package io.bactrian.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.routes.config.Scenario;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The main job between the two simulators, on the real routes and a real ledger. */
abstract class WarehouseSync extends CamelTestSupport {
    static final int ALWAYS = Integer.MAX_VALUE;

    final JackyunSimulator jackyun = JackyunSimulator.start();
    final KingdeeSimulator kingdee = KingdeeSimulator.start();
    final List<String> notices = new ArrayList<>();

    String settings = """
            timezone: Asia/Shanghai
            retry: { attempts: 3, delay: 1ms }
            connections:
              jackyun: { type: jackyun, url: "%s", appKey: "%s", appSecret: "%s" }
              kingdee: { type: kingdee, url: "%s", acctId: "%s", user: "%s", appId: "%s", appSecret: "%s", settle: 50ms }
            """.formatted(
                    jackyun.url(),
                    JackyunSimulator.APP_KEY,
                    JackyunSimulator.APP_SECRET,
                    kingdee.url(),
                    KingdeeSimulator.ACCT_ID,
                    KingdeeSimulator.USER,
                    KingdeeSimulator.APP_ID,
                    KingdeeSimulator.APP_SECRET);

    String scenario = """
            source:
              connection: jackyun
              method: erp.warehouse.get
              paging: { size: 2 }
              params:
                includeDeleteAndBlockup: 1
                gmtModifiedStart: ${window.start}
                gmtModifiedEnd: ${window.end}
            steps:
              - filter: ${isBlockup == 0}
              - map:
                  FCreateOrgId.FNumber: I0111
                  FUseOrgId.FNumber: I0111
                  FNumber: ${warehouseCode}
                  FName: ${warehouseName}
            target:
              connection: kingdee
              form: BD_STOCK
              key: FNumber
              audit: true
              batch: 3
            """;

    Path folder;
    Ledger ledger;
    private Duration elapsed = Duration.ZERO;

    @BeforeEach
    void openLedger(@TempDir Path temporary) {
        folder = temporary;
        ledger = Ledger.open(folder.resolve(".bactrian"));
    }

    @AfterEach
    void closeAll() {
        ledger.close();
        jackyun.close();
        kingdee.close();
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteTemplates();
    }

    void warehouses(String... codes) {
        Stream.of(codes).forEach(code -> jackyun.add(code, "仓" + code));
    }

    void rename(String code, String name) {
        jackyun.edit(code, warehouse -> warehouse.renamed(name));
    }

    /** Moves our clock and Jackyun's. */
    void later(Duration time) {
        elapsed = elapsed.plus(time);
        jackyun.clockOffset(elapsed);
    }

    Instant now() {
        return Instant.now().plus(elapsed);
    }

    Scenario load() {
        try {
            Files.writeString(folder.resolve("bactrian.yaml"), settings);
            Files.writeString(
                    Files.createDirectories(folder.resolve("scenarios")).resolve("stocks.yaml"), scenario);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return project().scenario("stocks");
    }

    Project project() {
        return new Project(new ProjectFolder(folder, Optional.empty()), Map.of(), new SecretMasker());
    }

    RunReport report(RunRequest request) {
        RunLauncher launcher = launcher();
        try {
            return launcher.run(load(), request);
        } finally {
            launcher.close();
        }
    }

    RunLauncher launcher() {
        RunListener listener = new RunListener() {
            @Override
            public void progress(RunCounts counts) {
                assertThat(counts.pending()).isNotNegative();
            }

            @Override
            public void notice(Message words) {
                notices.add(words.toString());
            }
        };
        return new RunLauncher(context, ledger, this::now, listener);
    }

    String run() {
        return run(RunRequest.Pull.ORDINARY);
    }

    /** The counts that are not zero, and the error if there is one. */
    String run(RunRequest request) {
        RunSummary summary = report(request).summary();
        RunCounts counts = summary.counts();
        return Stream.of(
                                "filtered " + counts.filtered(),
                                "unchanged " + counts.unchanged(),
                                "delivered " + counts.delivered(),
                                "dead " + counts.dead(),
                                "pending " + counts.pending(),
                                "withdrawn " + counts.withdrawn())
                        .filter(count -> !count.endsWith(" 0"))
                        .collect(Collectors.joining(", "))
                + summary.error().map(error -> "; failed: " + error).orElse("");
    }

    String run(RunRequest.Relocation relocation, RunOption... options) {
        return run(
                new RunRequest.Pull(Optional.empty(), Optional.empty(), Optional.empty(), Set.of(options), relocation));
    }

    String backfill() {
        return run(new RunRequest.Pull(
                Optional.of(Instant.EPOCH),
                Optional.empty(),
                Optional.empty(),
                Set.of(),
                RunRequest.Relocation.REFUSE));
    }

    String replay(RunOption... options) {
        return run(new RunRequest.Replay(Set.of(), Set.of(options)));
    }

    List<DeadLetter> letters() {
        return ledger.deadLetters().open(Optional.empty(), 0, 1000);
    }

    Optional<Instant> watermark() {
        return ledger.history().state("stocks").flatMap(ScenarioState::watermark);
    }

    /** Number, name and status of each warehouse in Kingdee. */
    List<String> stocks() {
        return kingdee.records("BD_STOCK").stream()
                .map(stock -> stock.number() + " " + stock.name() + " " + stock.status())
                .sorted()
                .toList();
    }

    long calls(String operation) {
        return kingdee.calls().stream().filter(operation::equals).count();
    }
}
