package io.bactrian.e2e.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.Db;
import io.bactrian.e2e.Postgres;
import org.junit.jupiter.api.Test;

class PostgresIT extends TransactionalContract {
    @Override
    Db db() {
        return Postgres.DB;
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
}
