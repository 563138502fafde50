package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.EnvironmentVariables;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/** What {@code doctor} tries on a JDBC connection. */
record DatabaseDoctorChecks(SqlSessionOpener database, DoctorOptions scope) {
    private static final Message DIFFERS = Message.of("sql.send-report-bactrian-makers");

    List<DoctorCheck> all() {
        return List.of(
                new DoctorCheck("login", Message.of("sql.database-takes-login-session"), this::login),
                new DoctorCheck(
                        "exact-write",
                        Message.of("sql.table-can-created-row"),
                        () -> scope.mayWrite() ? exactWrite() : DoctorCheckResult.NEEDS_WRITE));
    }

    private DoctorCheckResult login() {
        try (SqlSession sql = database.open()) {
            DatabaseMetaData server = sql.connection().getMetaData();
            String product = server.getDatabaseProductName();
            String version = StringUtils.normalizeSpace(server.getDatabaseProductVersion());
            Message link = database.dialect()
                    .isEncrypted(sql)
                    .map(encrypted ->
                            encrypted ? Message.of("sql.link-encrypted") : Message.of("sql.link-not-encrypted"))
                    .orElse(Message.NONE);
            return new DoctorCheckResult.Holds(Message.text(product, " ", version, link));
        } catch (SQLException e) {
            throw database.failure(e);
        }
    }

    /** The name is new each time, so that the table that is dropped can only be this trial's. */
    private DoctorCheckResult exactWrite() {
        String name = DoctorOptions.MARK + "_" + UUID.randomUUID().toString().substring(0, 8);
        TextFile settings = new TextFile("doctor", "{ connection: doctor, table: " + name + ", key: id }");
        EnvironmentVariables empty = new EnvironmentVariables(
                Map.of(), new TextFile(".env", ""), database.context().secrets());
        TableTargetSession target = new TableTarget(database, YamlParser.parse(settings, empty)).open();
        target.load(Optional.empty(), TargetSession.Shape.FIXED);
        try {
            return write(target, row("金蝶 O'Neil \\", "12345678901234567.89", "2026-03-08 02:30:00"))
                    .or(() -> write(target, row("吉客云😀", "-0.01", "2026-11-01 01:30:00.123")))
                    .orElseGet(() -> new DoctorCheckResult.Holds(Message.of("sql.chinese-text-exact-decimal", name)));
        } finally {
            target.close();
            drop(new TableName(List.of(name)).map(database.dialect()::fold));
        }
    }

    private static Row row(String text, String amount, String time) {
        return Row.of(new TreeMap<>(Map.<String, Object>of(
                "id", DoctorOptions.MARK, "memo", text, "amount", new BigDecimal(amount), "paid", time)));
    }

    /** Nothing if the row then reads back as it was written. */
    private static Optional<DoctorCheckResult> write(TableTargetSession target, Row row) {
        Outcome outcome =
                target.plan(List.of(row), List.of(EarlierWrites.NONE)).write().get(0);
        if (outcome instanceof Outcome.Rejected rejected) {
            return Optional.of(
                    new DoctorCheckResult.Differs(Message.of("sql.trial-row-refused", rejected.reason()), DIFFERS));
        }
        if (outcome instanceof Outcome.Unknown unknown) {
            throw new TransientFailure(unknown.reason());
        }
        RecordComparisonResult held = target.compare(List.of(row)).get(0);
        if (!held.present()) {
            return Optional.of(new DoctorCheckResult.Differs(Message.of("sql.trial-row-written-not"), DIFFERS));
        }
        return held.differences().stream()
                .findFirst()
                .map(difference -> new DoctorCheckResult.Differs(difference.describe(), DIFFERS));
    }

    private void drop(TableName name) {
        try (SqlSession sql = database.open()) {
            if (database.dialect().describe(sql, name).isPresent()) {
                sql.execute("drop table " + database.dialect().quote(name));
            }
        } catch (SQLException e) {
            throw new FatalFailure(
                    database.context().say("sql.drop-trial-table-hand", SqlErrorClassifier.words(e), name));
        }
    }
}
