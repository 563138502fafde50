package io.bactrian.e2e.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.e2e.Api;
import io.bactrian.e2e.Db;
import io.bactrian.e2e.Postgres;
import io.bactrian.transforms.data.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class PostgresIT extends ServerContract {
    @Override
    Db db() {
        return Postgres.DB;
    }

    @Override
    TypeMatrix types() throws SQLException {
        db().execute(PostgresTypes.USER_TYPES);
        return TypeMatrix.parse(PostgresTypes.MATRIX);
    }

    @Override
    String retype(String name, String type) {
        return "alter table " + name + " alter column v type " + type;
    }

    @Override
    String setMatrixZone() {
        return "set time zone 'America/New_York'";
    }

    @Override
    String same(String left, String right) {
        return left + "::text is not distinct from " + right + "::text";
    }

    @Test
    void aKeyInAnotherLetterCaseDoesNotOverwriteARowOfCitext() throws Exception {
        db().execute("create extension if not exists citext");
        create("id citext primary key, v int");
        target("key: id");
        load("[{\"id\":\"a\",\"v\":1}]");

        assertThat(load("[{\"id\":\"A\",\"v\":2},{\"id\":\"a\",\"v\":3}]")).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(load("[{\"id\":\"A\",\"v\":4}]")).isEqualTo("exit 3, dead 1");
        assertThat(rows("*")).containsExactly("a|3");
    }

    @Test
    void textThatLooksLikeCopysOwnMarksArrivesAsItIs() throws Exception {
        List<String> texts =
                List.of("\\N", "\\.", "a\n\\.\nb", "a\tb\r\n", "C:\\new\\", "\"", "", "\b\\x41", "长".repeat(20_000));
        target("key: id");
        // The first load goes straight into the table, and the second through a temporary one.
        for (int shift = 0; shift < 2; shift++) {
            List<Map<String, Object>> records = new ArrayList<>();
            for (int id = 0; id < 60; id++) {
                records.add(Map.of("id", id, "v", texts.get((id + shift) % texts.size())));
            }

            assertThat(load(Json.write(records))).isEqualTo("exit 0, delivered 60");
            assertThat(db().rows("select to_json(t) from " + table + " t"))
                    .map(Json::read)
                    .containsExactlyInAnyOrderElementsOf(records);
        }
    }

    @Test
    void aQueryGivesItsOwnTypesInFormsThatOtherTargetsCanUse() throws Exception {
        scenario("""
                source:
                  connection: dw
                  query: |
                    select 92233720368547758.07::money as m, B'101' as b, '{{1.50,NULL}}'::numeric[] as n, 2e23::float8 as f,
                      array['2026-03-08 02:30+08'::timestamptz] as t, array['{"a":1}'::jsonb] as j, 'infinity'::timestamptz as i
                target: { connection: db, table: copy, append: true }""");

        assertThat(Json.write(command("preview", "s", "--json").json().at("/records/0/source")))
                .isEqualTo("""
                        {"m":92233720368547758.07,"b":"101","n":[[1.50,null]],"f":200000000000000000000000,\
                        "t":["2026-03-08 02:30:00"],"j":[{"a":1}],"i":"infinity"}""");
    }

    @Test
    void aHostThatIsNotAllowedAndAServerWithNoTlsNameTheirCures() throws Exception {
        target("key: id");
        Path rules = Path.of(db().rows("show hba_file").get(0));
        Files.writeString(rules, "host all outsider all reject\n" + Files.readString(rules));
        db().execute("select pg_reload_conf()");

        connect("", "dw: { type: jdbc, url: '" + db().url() + "', user: outsider }");
        await().untilAsserted(() -> assertThat(run())
                .endsWith("allow this machine's IP address in pg_hba.conf, or in the cloud's allow-list"));
        connectTo(url() + "?sslmode=require");
        assertThat(run()).startsWith("exit 1: dw: ").contains("turn TLS on in the server");
    }

    @Test
    void theWireShowsEachStatementOnceWithItsCountOrError() throws Exception {
        create("id bigint primary key check (id < 3)");
        target("key: id");
        Logger wire = (Logger) LoggerFactory.getLogger(ConnectionContext.WIRE_LOG);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        wire.addAppender(log);
        wire.setLevel(Level.DEBUG);
        try {
            load("[{\"id\":1},{\"id\":2},{\"id\":3}]");
            scenario("source: { connection: dw, query: select id from " + table
                    + " }\ntarget: { connection: db, table: copy, key: id }");
            run("--fresh");
        } finally {
            wire.setLevel(null);
            wire.detachAppender(log);
        }

        assertThat(log.list.stream().map(ILoggingEvent::getFormattedMessage))
                .containsSequence(
                        "dw > update \"%s\" set \"id\" = ? where \"id\" = ? -- rows: 3".formatted(table),
                        "dw < rows: 0",
                        "dw > insert into \"%s\" (\"id\") values (?) -- rows: 3".formatted(table))
                .anyMatch(line -> line.matches("dw < .*violates check constraint.*"))
                .containsSequence("dw > commit", "dw < ok")
                .containsSequence("dw > select id from " + table, "dw < rows: 2");
    }

    @Test
    void itsOwnTypesAreJudgedByTheServerAndReadBackExactly() throws Exception {
        create("id uuid primary key, doc jsonb, at timestamptz, ratio real, on1 boolean, memo text");
        target("key: id");
        String good =
                "{\"id\":\"00000000-0000-0000-0000-000000000001\",\"doc\":{\"a\":12345678901234567.89},\"at\":\"2026-03-08 13:30:00.123456\",\"ratio\":0.1,\"on1\":true,\"memo\":\"\"}";
        String other = ",{\"id\":\"00000000-0000-0000-0000-00000000000";

        assertThat(load("[" + good + ",{\"id\":\"none\"}" + other + "2\",\"ratio\":0.123456789}" + other
                        + "3\",\"memo\":\"\\u0000\"}]"))
                .isEqualTo("exit 3, delivered 1, dead 3");
        assertThat(rows("extract(epoch from at)")).containsExactly("1772947800.123456");

        scenario("source: { connection: dw, query: select * from " + table
                + " }\ntarget: { connection: db, table: copy, key: id }");
        assertThat(command("preview", "s", "--json").json().at("/records/0/source"))
                .hasToString(good);
    }

    @Test
    void aColumnThatHadOnlyNullsTakesTheTypeOfItsFirstValue() throws Exception {
        target("key: id");
        load("[{\"id\":1,\"late\":null}]");
        load("[{\"id\":2,\"late\":1.5}]");

        assertThat(rows("sum(late)")).containsExactly("1.5");
    }

    @Test
    void aRefusedLoginAndAClosedPortAreNamedWithNoSecret() throws Exception {
        target("key: id");
        connect("", "dw: { type: jdbc, url: '" + db().url() + "?password=hunter2', user: nobody }");
        assertThat(load("[{\"id\":1}]"))
                .startsWith("exit 1: dw: ")
                .endsWith("check the connection's user and password");

        try (Api closed = new Api()) {
            connect(
                    "",
                    "dw: { type: jdbc, url: 'jdbc:postgresql" + closed.url().substring("http".length())
                            + "/x?password=hunter2' }");
        }
        assertThat(run()).startsWith("exit 1: dw: ").contains("refused");
        assertThat(app.stored()).doesNotContain("hunter2");
    }

    @Test
    void aFirstLoadKeepsOddValuesAndSurvivesAKeyThatComesAgain() throws Exception {
        target("key: id, batch: 2");
        app.edit(
                "scenarios/s.yaml",
                "connection: api, key: id",
                "connection: api, key: id, query: { after: '${page.cursor}' }, records: $.rows, paging: { by: cursor, next: $.next }");
        api.answer(call -> Api.Answer.json(
                call.query().isEmpty()
                        ? "{\"next\":1,\"rows\":[{\"id\":1,\"v\":\"\"},{\"id\":2,\"v\":null},{\"id\":3,\"v\":\"\\\\.\"},{\"id\":4,\"v\":\"old\"}]}"
                        : "{\"next\":null,\"rows\":[{\"id\":4,\"v\":\"new\"},{\"id\":5,\"v\":\"\\\\N\"}]}"));

        assertThat(run()).isEqualTo("exit 0, delivered 5");
        assertThat(rows("id, coalesce(v, 'null')"))
                .containsExactlyInAnyOrder("1|", "2|null", "3|\\.", "4|new", "5|\\N");
    }

    @Test
    void aUuidInTwoLetterCasesIsOneKeyOfABatch() throws Exception {
        create("id uuid, v int");
        target("key: id");
        String id = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

        assertThat(load("[{\"id\":\"%s\",\"v\":1},{\"id\":\"%s\",\"v\":2}]".formatted(id, id.toUpperCase(Locale.ROOT))))
                .isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(rows("v")).containsExactly("1");
    }

    @Test
    void aLookUpThatIsAddedLaterMatchesAPaddedCodeAndRefusesATime() throws Exception {
        create("id int, code char(6), seen timestamptz");
        target("key: id");
        load("[{\"id\":1,\"code\":\"c1\",\"seen\":\"2026-01-05T10:00:00Z\"}]");
        app.write("scenarios/later.yaml", """
                source: { connection: api, key: id }
                steps:
                  - lookup: { scenario: s, match: { code: "${code}" }, as: found, missing: empty }
                  - map: { id: "${id}", code: "${found.code}" }
                target: { connection: db, table: later, key: id }""");

        assertThat(command("run", "later").exit()).isZero();
        assertThat(sqlite().rows("select * from later")).containsExactly("1|c1");
        app.edit("scenarios/later.yaml", "{ code: \"${code}\" }", "{ seen: \"${seen}\" }");
        assertThat(command("run", "later").err()).contains("--resend");
    }
}
