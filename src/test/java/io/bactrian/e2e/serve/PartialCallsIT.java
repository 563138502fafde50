package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.camel.util.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pushed record may hold only the fields that have changed. */
class PartialCallsIT extends Serving {
    private static final String FIRST = "{\"id\":1,\"name\":\"甲\",\"stage\":\"new\"}";

    private void push(String hook, String body) throws Exception {
        assertThat(post(hook, body).statusCode()).isEqualTo(200);
    }

    private String row(String table) throws Exception {
        return String.join("\n", sqlite().rows("select id, name, stage from " + table));
    }

    @Test
    void aFieldThatACallLacksIsLeftAloneAndANullClearsIt() throws Exception {
        hook("plain", "reply: written", "connection: db, table: plain, key: id");
        hook("clear", "reply: written, absent: clear", "connection: db, table: clear, key: id");
        hook(
                "mapped",
                "reply: written",
                "connection: db, table: mapped, key: id, withdraw: delete, steps: [ filter: \"${stage != null}\","
                        + " map: { id: '${id}', name: '${trim(name)}', stage: '${stage}' } ]");
        serve();
        for (String hook : List.of("plain", "clear", "mapped")) {
            push(hook, FIRST);
            sqlite().execute("update " + hook + " set name = 'by hand'");
            push(hook, "{\"id\":1,\"stage\":\"won\"}");
        }
        assertThat(List.of(row("plain"), row("clear"), row("mapped")))
                .containsExactly("1|by hand|won", "1|null|won", "1|by hand|won");

        for (String hook : List.of("plain", "mapped")) {
            push(hook, "{\"id\":1,\"name\":null}");
            assertThat(row(hook)).isEqualTo("1|null|won");
            push(hook, "[" + FIRST + ", {\"id\":1,\"stage\":\"lost\"}]");
            assertThat(row(hook)).isEqualTo("1|甲|lost");
        }
    }

    @Test
    void theLastCallWinsThoughAnotherHookOrSpellingCameBetween() throws Exception {
        hook("opened", "reply: written", "connection: db, table: shared, key: id");
        hook("closed", "reply: written", "connection: db, table: shared, key: id");
        hook("spelt", "reply: written", "connection: db, table: spelt, key: id");
        serve();

        push("opened", FIRST);
        push("closed", "{\"id\":1,\"stage\":\"won\"}");
        push("opened", FIRST);
        assertThat(row("shared")).isEqualTo("1|甲|new");

        push("spelt", FIRST);
        push("spelt", "{\"id\":1,\"Stage\":\"won\"}");
        push("spelt", "{\"id\":1,\"name\":\"乙\"}");
        assertThat(row("spelt")).isEqualTo("1|乙|won");
        push("spelt", "{\"id\":1,\"stage\":\"new\"}");
        assertThat(row("spelt")).isEqualTo("1|乙|new");
    }

    @Test
    void aFilteredCallsFieldsAreThereForTheNext() throws Exception {
        hook(
                "won",
                "reply: written",
                "connection: db, table: won, key: id, withdraw: delete, steps: [ filter: \"${stage == 'won'}\" ]");
        serve();

        push("won", FIRST);
        push("won", "{\"id\":1,\"stage\":\"won\"}");
        assertThat(row("won")).isEqualTo("1|甲|won");

        push("won", "{\"id\":1,\"name\":\"乙\",\"stage\":\"open\"}");
        push("won", "{\"id\":1,\"stage\":\"won\"}");
        assertThat(row("won")).isEqualTo("1|乙|won");
    }

    @Test
    void aLateCallGivesTheFieldsThatNoNewerOneHas() throws Exception {
        hook("late", "reply: written, version: v", "connection: db, table: late, key: id");
        serve();

        push("late", "{\"id\":1,\"v\":3,\"stage\":\"won\"}");
        push("late", "{\"id\":1,\"v\":1,\"name\":\"甲\",\"stage\":\"new\"}");
        assertThat(row("late")).isEqualTo("1|甲|won");

        push("late", "{\"id\":1,\"v\":2,\"name\":\"乙\"}");
        push("late", "{\"id\":1,\"v\":1,\"name\":\"甲\",\"stage\":\"new\"}");
        assertThat(row("late")).isEqualTo("1|乙|won");
    }

    @Test
    void aCallWithoutItsLinesKeepsThem() throws Exception {
        hook("split", "reply: written, key: id", "connection: db, table: split, key: name");
        app.edit(
                "scenarios/split.yaml",
                "target:",
                "steps: [ split: lines, set: { id: '${parent.id}', stage: '${parent.stage}' } ]\ntarget:");
        serve();

        push("split", "{\"id\":1,\"stage\":\"new\",\"lines\":[{\"name\":\"甲\"}]}");
        push("split", "{\"id\":1,\"stage\":\"won\"}");

        assertThat(row("split")).isEqualTo("1|甲|won");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterARestoreAFieldCanGoBackToTheBackupsValue(boolean ledgerIsLost) throws Exception {
        hook("in", "reply: written", "connection: db, table: t, key: id");
        String backup = app.folder().resolve("backup.db").toString();
        serve();
        push("in", FIRST);
        command("backup", backup);
        push("in", "{\"id\":1,\"name\":\"乙\"}");
        kill();
        if (ledgerIsLost) {
            FileUtil.removeDir(app.folder().resolve(".bactrian").toFile());
        }
        assertThat(command("restore", backup).exit()).isZero();
        serve();

        push("in", "{\"id\":1,\"stage\":\"won\"}");
        push("in", "{\"id\":1,\"name\":\"甲\"}");

        assertThat(row("t")).isEqualTo("1|甲|won");
    }

    @Test
    void pushedRecordsAreComparedAndSentAgainAsTheyAreStored() throws Exception {
        hook("in", "key: id", "connection: db, table: t, key: id");
        serve();
        post("in", "[{\"id\":1,\"a\":1,\"b\":1},{\"id\":2,\"a\":2,\"b\":2},{\"id\":3,\"a\":3,\"b\":3}]");
        post("in", "{\"id\":1,\"b\":5}");
        eventually(() ->
                assertThat(sqlite().rows("select a, b from t where id = 1")).containsExactly("1|5"));
        sqlite().execute("update t set a = 9 where id = 1", "delete from t where id = 2");

        assertThat(command("recheck", "in", "--json").json().path("findings").findValuesAsText("kind"))
                .containsExactly("different", "missing");
        assertThat(summary(command("run", "in", "--key", "1", "2", "--json"))).isEqualTo("exit 0, delivered 2");
        assertThat(sqlite().rows("select id, a, b from t order by id")).containsExactly("1|1|5", "2|2|2", "3|3|3");
        assertThat(command("recheck", "in").exit()).isZero();
    }
}
