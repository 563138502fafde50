package io.bactrian.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.bactrian.app.init.ExampleWords;
import io.bactrian.sandbox.finebi.FineBiSimulator;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.sandbox.rest.CrmMetadataSimulator;
import io.bactrian.sandbox.rest.VoucherApiSimulator;
import io.bactrian.sandbox.treasuredata.TreasureDataSimulator;
import io.bactrian.sandbox.wangdiantong.EnterpriseSimulator;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Language;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.util.FileUtil;
import org.jdbi.v3.core.Jdbi;

/** The simulators, and a copy of the example project that points at them, in a temporary folder. */
final class DemoEnvironment implements AutoCloseable {
    private static final Pattern VARIABLE = Pattern.compile("env\\.(\\w+)");
    private static final List<String> FILES = List.of(
            "bactrian.yaml",
            "scenarios/warehouses.yaml",
            "scenarios/vouchers.yaml",
            "scenarios/objects.yaml",
            "scenarios/bi-refresh.yaml",
            "scenarios/leads.yaml");

    final JackyunSimulator jackyun = JackyunSimulator.start();
    final KingdeeSimulator kingdee = KingdeeSimulator.start();
    final EnterpriseSimulator wangdiantong = EnterpriseSimulator.start();
    final TreasureDataSimulator treasureData = TreasureDataSimulator.start();
    final FineBiSimulator fineBi = FineBiSimulator.start();
    final String hookToken = UUID.randomUUID().toString();
    private final VoucherApiSimulator vouchers = VoucherApiSimulator.start();
    private final CrmMetadataSimulator objects = CrmMetadataSimulator.start();
    private final Path folder;
    private final Language language;

    DemoEnvironment(Language language) throws IOException {
        this.language = language;
        folder = Files.createTempDirectory("bactrian-demo");
        Files.createDirectory(folder.resolve("scenarios"));
        for (String name : FILES) {
            copy(name);
        }
        // The examples' other connections have no simulator here.
        Path settings = folder.resolve("bactrian.yaml");
        Files.writeString(
                settings,
                Pattern.compile("(?m)^  \\w+:\\n(?:    .*\\n)+")
                        .matcher(Files.readString(settings))
                        .replaceAll(connection -> VARIABLE.matcher(connection.group())
                                        .results()
                                        .allMatch(variable -> siteValues().containsKey(variable.group(1)))
                                ? Matcher.quoteReplacement(connection.group())
                                : ""));
        // Written into the file, not into .env: a real KINGDEE_URL in the environment would win over that.
        for (Map.Entry<String, String> value : siteValues().entrySet()) {
            for (String name : FILES) {
                edit(name, "\"${env." + value.getKey() + "}\"", Json.write(value.getValue()));
            }
        }
        execute("create table ods_orders as select '2026-03-02 01:10:00' as changed_at");
        execute("create table load_log as select '2026-03-01 02:00:00' as finished_at");
        // For people to copy into a project of their own.
        List<String> variables = new ArrayList<>();
        new TreeMap<>(siteValues()).forEach((name, value) -> variables.add(name + "=" + value));
        Files.write(folder.resolve(".env"), variables);
    }

    void copy(String name) throws IOException {
        try (InputStream file = requireNonNull(DemoEnvironment.class.getResourceAsStream("/examples/" + name))) {
            String example = new String(file.readAllBytes(), UTF_8);
            Files.writeString(
                    folder.resolve(name),
                    ExampleWords.in(language, example)
                            .replaceFirst("(?m)^timezone:", "language: " + language.tag() + "\n$0"));
        }
    }

    private Map<String, String> siteValues() {
        return Map.ofEntries(
                Map.entry("JACKYUN_URL", jackyun.url()),
                Map.entry("JACKYUN_APP_KEY", JackyunSimulator.APP_KEY),
                Map.entry("JACKYUN_SECRET", JackyunSimulator.APP_SECRET),
                Map.entry("KINGDEE_URL", kingdee.url()),
                Map.entry("KINGDEE_ACCT_ID", KingdeeSimulator.ACCT_ID),
                Map.entry("KINGDEE_USER", KingdeeSimulator.USER),
                Map.entry("KINGDEE_APP_ID", KingdeeSimulator.APP_ID),
                Map.entry("KINGDEE_SECRET", KingdeeSimulator.APP_SECRET),
                Map.entry("WDT_URL", wangdiantong.url()),
                Map.entry("WDT_SID", EnterpriseSimulator.SID),
                Map.entry("WDT_APP_KEY", EnterpriseSimulator.APP_KEY),
                Map.entry("WDT_SECRET", EnterpriseSimulator.APP_SECRET),
                Map.entry("FINANCE_URL", vouchers.url()),
                Map.entry("FINANCE_KEY", VoucherApiSimulator.TOKEN),
                Map.entry("CRM_URL", objects.url()),
                Map.entry("CRM_TOKEN", CrmMetadataSimulator.TOKEN),
                Map.entry("BI_URL", fineBi.url()),
                Map.entry("BI_USER", FineBiSimulator.USER),
                Map.entry("BI_PASSWORD", FineBiSimulator.PASSWORD),
                Map.entry("HOOK_TOKEN", hookToken),
                Map.entry("TD_URL", treasureData.url()),
                Map.entry("TD_KEY", TreasureDataSimulator.API_KEY));
    }

    /** The first row, with bars between its values. */
    String query(String sql) {
        return database().withHandle(handle -> handle.select(sql).mapToMap().first()).values().stream()
                .map(String::valueOf)
                .collect(Collectors.joining(" | "));
    }

    void execute(String sql) {
        database().useHandle(handle -> handle.execute(sql));
    }

    private Jdbi database() {
        return Jdbi.create("jdbc:sqlite:" + folder.resolve("dw.db").toUri());
    }

    Path folder() {
        return folder;
    }

    void edit(String name, String before, String after) throws IOException {
        Path file = folder.resolve(name);
        Files.writeString(file, Files.readString(file).replace(before, after));
    }

    @Override
    public void close() {
        jackyun.close();
        kingdee.close();
        wangdiantong.close();
        treasureData.close();
        fineBi.close();
        vouchers.close();
        objects.close();
        FileUtil.removeDir(folder.toFile());
    }
}
