package io.bactrian.routes.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.connectors.WebhookSource;
import io.bactrian.ledger.Backups;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.NodeLease;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.SqliteLedgerStore;
import io.bactrian.routes.RouteTemplates;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.commons.lang3.StringUtils;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The service in this JVM, with no ports. Its targets are routes that note what they get. */
class ServiceTest implements Service.Listener {
    private final CamelContext camel = new DefaultCamelContext();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Queue<String> written = new ConcurrentLinkedQueue<>();
    private volatile Predicate<String> refused = record -> false;
    private Path folder;
    private Ledger ledger;
    private Service service;

    @BeforeEach
    void startCamel(@TempDir Path temporary) throws Exception {
        folder = temporary;
        write("bactrian.yaml", "timezone: UTC\nretry: { attempts: 1 }");
        camel.addRoutes(new RouteTemplates());
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("direct:out").process(exchange -> {
                    String record = exchange.getMessage().getBody(String.class);
                    if (refused.test(record)) {
                        throw new IllegalArgumentException("refused");
                    }
                    written.add(record);
                }));
        camel.start();
    }

    @AfterEach
    void stopAll() throws InterruptedException {
        stop();
        camel.stop();
    }

    private void stop() throws InterruptedException {
        service.stop();
        ledger.close();
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private void hook(String settings) throws IOException {
        write(
                "scenarios/s.yaml",
                "source: { webhook: s, auth: none, " + settings + " }\ntarget: { uri: 'direct:out' }");
    }

    private void serve() {
        Project project = new Project(new ProjectFolder(folder, Optional.empty()), Map.of(), new SecretMasker());
        ledger = project.openLedger();
        service = new Service(project, ledger, camel, this);
        service.start();
    }

    private int post(String body, String... headers) {
        return service.receive(new WebhookSource.Call(
                        "POST",
                        "s",
                        Map.of(),
                        headers.length == 0 ? Map.of() : Map.of(headers[0], headers[1]),
                        body.getBytes(UTF_8)))
                .join()
                .status();
    }

    private List<DeadLetter> letters() {
        return ledger.deadLetters().open(Optional.empty(), 0, 9);
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(90)).untilAsserted(assertion);
    }

    @Test
    void aParkedCallOutlivesARestoreIntoANewFolderAndLaterCallsAreSent(@TempDir Path other) throws Exception {
        hook("reply: written");
        refused = record -> record.contains("bad");
        serve();
        assertThat(List.of(post("{\"v\":\"bad\"}"), post("{\"v\":1}"))).containsExactly(422, 200);
        Backups.save(ledger, other.resolve("backup.db"));
        stop();

        folder = other;
        write("bactrian.yaml", "timezone: UTC");
        hook("reply: written");
        Path state = other.resolve(".bactrian");
        Backups.restore(
                other.resolve("backup.db"), Backups.Age.STALE, List.of("s"), () -> new SqliteLedgerStore(state), state);
        serve();

        assertThat(List.of(post("{\"v\":2}"), post("{\"v\":1}"))).containsExactly(200, 200);
        assertThat(written).containsExactly("{\"v\":1}", "{\"v\":2}", "{\"v\":1}");
        assertThat(letters()).extracting(DeadLetter::source).containsExactly("{\"v\":\"bad\"}");
    }

    @Test
    void anIdThatComesAgainWithOtherRecordsIsRefused() throws Exception {
        hook("reply: written");
        serve();

        assertThat(Stream.of("{\"v\":1}", "{ \"v\": 1 }", "{\"v\":2}").map(body -> post(body, "Idempotency-Key", "k")))
                .containsExactly(200, 200, 422);
        assertThat(written).containsExactly("{\"v\":1}");
    }

    @Test
    void everyBadBodyIsTheSendersFault() throws Exception {
        hook("records: '$.a[1].rows', reply: written");
        serve();

        assertThat(Stream.of(
                                "{'a':[0,{'rows':[{'n':1e9999999999999}]}]}",
                                "{'n':1e-9999999999999,'a':[0,{'rows':[{}]}]}",
                                "{'a':[0,{'rows':[{'n':" + "9".repeat(1001) + "}]}]}",
                                "{'a':[0,{'rows':[{}]}],'a':[0,{'rows':[{}]}]}",
                                "{'a':[0,{'rows':[{}]}]} {}",
                                "{'a':[0,{'rows':[{}",
                                "{'a':[0,{'rows':[null]}]}",
                                "{'a':[0,{'rows':[[{}]]}]}",
                                "{'a':[0,{'rows':null}]}",
                                "{'a':[{'rows':[{}]}]}",
                                "{'a':7}",
                                "1e9999999999999",
                                "null",
                                "\0\0\0{\0\0",
                                " ")
                        .map(body -> post(body.replace('\'', '"')) + " " + body))
                .allMatch(answer -> answer.startsWith("400 "));
        assertThat(post("{\"a\":[0,{\"rows\":{\"n\":1.10}}],\"b\":[1]}", "Content-Type", "text/json; charset=?"))
                .isEqualTo(200);
        assertThat(written).containsExactly("{\"n\":1.10}");
    }

    @Test
    void aLargeCallGoesOnWhereItWasStoppedAndKeepsItsRefusal() throws Exception {
        hook("key: id");
        refused = record -> record.contains("bad");
        String padding = ",\"p\":\"" + "长".repeat(600_000) + "\"}";
        String body = "[{\"id\":0,\"v\":\"bad\"},{\"id\":1,\"v\":1" + padding + ",{\"id\":2" + padding + ",{\"id\":3}]";
        serve();
        ledger.ticks().pause("s", true);
        assertThat(post(body, "Idempotency-Key", "k")).isEqualTo(200);
        Scenario scenario = service.scenarios().get(0);
        RunLauncher stopping = new RunLauncher(camel, ledger, InstantSource.system(), this);
        refused = refused.or(record -> {
            if (record.startsWith("{\"id\":2")) {
                stopping.stop();
            }
            return false;
        });

        stopping.run(scenario, RunRequest.Pull.ORDINARY);
        assertThat(ledger.inbox().progress("s").settled()).isEqualTo(3);
        assertThat(ledger.inbox().refusal("s", "k")).isEmpty();
        RunReport rest = service.worker("s", false)
                .submit((runs, current) -> runs.run(current, RunRequest.Pull.ORDINARY))
                .report()
                .join();

        assertThat(rest.summary().counts()).isEqualTo(new RunCounts(0, 0, 1, 0, 0, 0));
        assertThat(written)
                .extracting(record -> record.substring(0, 7))
                .containsExactly("{\"id\":1", "{\"id\":2", "{\"id\":3");
        assertThat(ledger.inbox().refusal("s", "k").orElseThrow()).asString().contains("refused");
        assertThat(ledger.inbox().backlog("s")).isZero();
    }

    @Test
    void aServiceWhoseInboxHasDiedIsNotHealthy() throws Exception {
        hook("");
        serve();
        assertThat(service.isHealthy()).isTrue();

        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("inbox")) {
                thread.interrupt();
                thread.join();
            }
        }

        assertThat(service.isHealthy()).isFalse();
        assertThat(post("{}")).isEqualTo(503);
    }

    @Test
    void aScenarioWhoseThreadIsInterruptedCarriesOn() throws Exception {
        hook("");
        serve();

        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().endsWith(" - s"))
                .isNotEmpty()
                .allSatisfy(Thread::interrupt);

        assertThat(post("{\"id\":1}")).isEqualTo(200);
        eventually(() -> assertThat(written).hasSize(1));
        assertThat(service.isHealthy()).isTrue();
    }

    @Test
    void aFileWithNoRecordsThatCanBeReadIsALetterAndIsKept() throws Exception {
        write("scenarios/s.yaml", "source: { uri: 'file:in' }\ntarget: { uri: 'direct:out' }");
        write("in/empty.json", "");
        write("in/blank.json", " \r\n");
        write("in/huge.json", " ".repeat(33 << 20));
        write("in/none.json", "[]");
        serve();

        eventually(() -> assertThat(letters())
                .extracting(
                        letter -> StringUtils.substringBefore(letter.reason().toString(), ","))
                .containsExactlyInAnyOrder(
                        "empty.json is not JSON in UTF-8",
                        "blank.json is not JSON in UTF-8",
                        "huge.json is larger than the limit of 32 MB; send it again in smaller parts"));
        eventually(() -> assertThat(folder.resolve("in/.camel").toFile().list()).hasSize(4));
        assertThat(written).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileThatWasNotMovedIsNotTakenTwiceAndOneThatIsPutBackIs() throws Exception {
        write("scenarios/s.yaml", "source: { uri: 'file:in?noop=true' }\ntarget: { uri: 'direct:out' }");
        write("in/a.json", "{\"v\":1}");
        serve();
        eventually(() -> assertThat(written).hasSize(1));
        stop();

        write("scenarios/s.yaml", "source: { uri: 'file:in' }\ntarget: { uri: 'direct:out' }");
        serve();
        eventually(() -> assertThat(folder.resolve("in/.camel/a.json")).exists());
        eventually(() -> assertThat(ledger.inbox().backlog("s")).isZero());
        assertThat(written).hasSize(1);

        Files.move(folder.resolve("in/.camel/a.json"), folder.resolve("in/a.json"));
        eventually(() -> assertThat(written).hasSize(2));
    }

    @Test
    void aPlainRouteParksAFileThatItFailsOnAndLeavesOneThatMetAnOutage() throws Exception {
        write("in/bad.csv", "bad");
        write("in/early.csv", "early");
        serve();
        RouteDefinition route = new RouteDefinition("file:" + folder.resolve("in")).process(exchange -> {
            String text = exchange.getMessage().getBody(String.class);
            written.add(text);
            throw text.equals("bad") ? new IllegalArgumentException("no header") : new ConnectException("refused");
        });

        service.addRoute("routes/r.camel.yaml", 0, route);

        eventually(() -> assertThat(String.join("\n", notices))
                .contains("routes/r.camel.yaml: a file has failed", "no header", "will be tried again: refused"));
        assertThat(folder.resolve("in/.error/bad.csv")).hasContent("bad");
        assertThat(folder.resolve("in").toFile().list()).containsExactlyInAnyOrder(".error", "early.csv");
        assertThat(written).containsOnlyOnce("bad");
    }

    @Test
    void aSourceThatAnotherNodeRunsStartsHereOnlyOnceThatNodeLetsGo() throws Exception {
        write("scenarios/s.yaml", "source: { uri: 'timer:t?delay=0&repeatCount=1' }\ntarget: { uri: 'direct:out' }");
        try (Ledger other = Ledger.open(folder.resolve(".bactrian"))) {
            NodeLease lease = other.lease("s");
            assertThat(lease.hold()).isTrue();
            serve();
            assertThat(camel.getRoutes())
                    .filteredOn(route -> route.getEndpoint().getEndpointUri().startsWith("timer://t?"))
                    .extracting(route -> camel.getRouteController()
                            .getRouteStatus(route.getId())
                            .name())
                    .containsExactly("Stopped");

            lease.release();

            eventually(() -> assertThat(written).containsExactly("{}"));
            assertThat(lease.hold()).isFalse();
            service.stop();
            assertThat(lease.hold()).isTrue();
            lease.release();
        }
    }

    @Override
    public void ran(RunReport report) {
        report.summary().error().ifPresent(this::notice);
    }

    @Override
    public void called(String scenario, int status) {
        // The tests look at the replies.
    }

    @Override
    public void progress(RunCounts counts) {
        // The tests look at the ledger.
    }

    @Override
    public void notice(Message words) {
        notices.add(words.toString());
    }
}
