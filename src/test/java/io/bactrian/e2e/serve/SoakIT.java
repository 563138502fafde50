package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.App;
import io.bactrian.e2e.Db;
import io.bactrian.e2e.Postgres;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.jackyun.Trade;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.data.Json;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Kills the packaged service again and again while records are pulled from Jackyun and pushed through a real Kafka, into a
 * Kingdee that accepts duplicates and a real PostgreSQL, which also holds the ledger.
 */
@EnabledIfSystemProperty(named = "kills", matches = "\\d+", disabledReason = "long; needs -Dkills=N")
class SoakIT extends Serving {
    private static final int KILLS = Integer.getInteger("kills", 0);
    private static final int PULLED_PER_KILL = 500;
    private static final int CALLS_PER_KILL = 50;
    private static final int RECORDS_IN_A_CALL = 10;

    private final JackyunSimulator jackyun = JackyunSimulator.start();
    private final KingdeeSimulator kingdee = KingdeeSimulator.start();
    private final Db database = new Db(Postgres.DB.url().replaceFirst("postgres$", "soak"), "postgres");
    private final Random dice = new Random(Long.getLong("seed", 1));
    private final Map<String, BigDecimal> orders = new HashMap<>();
    private final Map<String, Integer> moments = new TreeMap<>();

    @AfterEach
    void stopSimulators() {
        jackyun.close();
        kingdee.close();
    }

    private void project(Broker broker) throws Exception {
        Postgres.DB.execute("create database soak");
        kingdee.acceptDuplicateNumbers();
        kingdee.seed("BD_MATERIAL", "I0111", "G1", "商品", "C");
        kingdee.seed("BD_Customer", "I0111", "S1", "店", "C");
        connect(
                "",
                "dw: { type: jdbc, url: '" + database.url() + "', user: postgres, settle: 300ms }",
                "bus: { type: kafka, brokers: '" + broker.address() + "' }",
                "jackyun: { type: jackyun, url: '%s', appKey: '%s', appSecret: '%s' }"
                        .formatted(jackyun.url(), JackyunSimulator.APP_KEY, JackyunSimulator.APP_SECRET),
                "kingdee: { type: kingdee, url: '%s', acctId: '%s', user: '%s', appId: '%s', appSecret: '%s', settle: 1s, concurrency: 4 }"
                        .formatted(
                                kingdee.url(),
                                KingdeeSimulator.ACCT_ID,
                                KingdeeSimulator.USER,
                                KingdeeSimulator.APP_ID,
                                KingdeeSimulator.APP_SECRET));
        setting("state: dw\nqueue: bus");
        app.write(
                "scenarios/orders.yaml",
                Files.readString(App.CHECKOUT.resolve("examples/scenarios/orders.yaml"))
                        .replace("every 10m\nafter: [goods, shops]", "every 1s")
                        .replace(
                                "from: 2026-01-01",
                                "lookback: 2s\n  from: "
                                        + LocalDate.now(ZoneOffset.UTC).minusDays(1))
                        .replace("  audit: true", "  batch: 100\n  overwrite: audited\n  audit: true"));
        app.write("scenarios/pushed.yaml", """
                source: { webhook: pushed, auth: { token: "${env.HOOK_TOKEN}" } }
                target:
                  - connection: kingdee
                    form: BD_STOCK
                    key: FNumber
                    batch: 100
                    steps: [ map: { FNumber: "${id}", FName: "${v}" } ]
                  - { connection: dw, table: pushed, key: id }""");
    }

    /** New orders, and one change to an old one for every ten. */
    private void sell() {
        for (int count = 0; count < PULLED_PER_KILL * 11 / 10; count++) {
            int number = count < PULLED_PER_KILL ? orders.size() + 1 : 1 + dice.nextInt(orders.size());
            BigDecimal amount = BigDecimal.valueOf(1 + dice.nextInt(99_999), 2);
            orders.put("JY" + number, amount);
            jackyun.put(new Trade(
                    number,
                    "JY" + number,
                    6000,
                    "S1",
                    "店",
                    "W1",
                    Instant.EPOCH,
                    Instant.now(),
                    List.of(new Trade.Line(1, "G1", BigDecimal.ONE, amount, amount))));
        }
    }

    /** Each call is repeated until it is answered, and also changes a record of the call before. */
    private void push(int call, Map<String, String> pushed) {
        List<Map<String, String>> records = IntStream.rangeClosed(0, RECORDS_IN_A_CALL)
                .mapToObj(index ->
                        Map.of("id", "P" + Math.max(0, call * RECORDS_IN_A_CALL + index - 1), "v", "v" + call))
                .distinct()
                .toList();
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptions()
                .until(() ->
                        post("pushed", Json.write(records), "Authorization", BEARER, "Idempotency-Key", "call" + call)
                                        .statusCode()
                                == 200);
        records.forEach(record -> pushed.put(record.get("id"), record.get("v")));
    }

    /** Half of the kills are aimed at a call to Kingdee, just before or after it takes effect; the rest fall anywhere. */
    private void killSoon() throws InterruptedException {
        Process process = service.process();
        String moment = "at a random time";
        if (dice.nextBoolean()) {
            String operation = List.of("BatchSave", "BatchSave", "Submit", "Audit", "ExecuteBillQuery")
                    .get(dice.nextInt(5));
            boolean before = dice.nextBoolean();
            kingdee.on(
                    operation,
                    dice.nextInt(5),
                    1,
                    before ? new Fault.Before(process::destroyForcibly) : new Fault.After(process::destroyForcibly));
            moment = process.waitFor(10, TimeUnit.SECONDS) ? (before ? "before " : "after ") + operation : moment;
        } else {
            process.waitFor(1000 + dice.nextInt(6000), TimeUnit.MILLISECONDS);
        }
        kill();
        kingdee.clearFaults();
        moments.merge(moment, 1, Integer::sum);
    }

    @Test
    void nothingIsLostOrDoubled() throws Exception {
        Map<String, String> pushed = new ConcurrentHashMap<>();
        ExecutorService sender = Executors.newSingleThreadExecutor();
        try (Broker broker = new Broker(app.folder().resolveSibling("kafka"))) {
            project(broker);
            List<Future<?>> calls = new ArrayList<>();
            for (int round = 0; round < KILLS; round++) {
                serve();
                sell();
                IntStream.range(round * CALLS_PER_KILL, (round + 1) * CALLS_PER_KILL)
                        .forEach(call -> calls.add(sender.submit(() -> push(call, pushed))));
                killSoon();
            }
            int early = kingdee.records("SAL_SaleOrder").size()
                    + kingdee.records("BD_STOCK").size();
            serve();
            for (Future<?> call : calls) {
                call.get();
            }
            await().atMost(Duration.ofMinutes(15))
                    .pollInterval(Duration.ofSeconds(5))
                    .ignoreExceptions()
                    .untilAsserted(() -> verify(pushed));
            System.out.printf(
                    "%d kills %s; %d pulled and %d pushed, of which %d had reached Kingdee by the last kill: 0 lost, 0 doubled%n",
                    KILLS, moments, orders.size(), pushed.size(), early);
            kill();
        } finally {
            sender.shutdownNow();
        }
    }

    private void verify(Map<String, String> pushed) throws Exception {
        List<String> expected = pushed.entrySet().stream()
                .map(record -> record.getKey() + "|" + record.getValue())
                .sorted()
                .toList();
        assertThat(database.rows("select id, v from pushed")).isEqualTo(expected);
        assertThat(kingdee.records("BD_STOCK").stream()
                        .map(stock -> stock.number() + "|" + stock.name())
                        .sorted()
                        .toList())
                .isEqualTo(expected);
        assertThat(kingdee.records("SAL_SaleOrder").stream()
                        .map(bill -> bill.number() + bill.status())
                        .sorted()
                        .toList())
                .isEqualTo(orders.keySet().stream()
                        .map(number -> number + "C")
                        .sorted()
                        .toList());
        orders.forEach((number, amount) -> assertThat(kingdee.lines("SAL_SaleOrder", number))
                .as(number)
                .singleElement()
                .satisfies(line ->
                        assertThat(new BigDecimal(line.get("FAllAmount"))).isEqualByComparingTo(amount)));
        assertThat(reasons()).isEmpty();
    }
}
