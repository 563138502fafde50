package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.ApiProject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LookupIT extends ApiProject {
    private static final String CLEAN = "编码,名称\n0405,\"旗舰店,上海\"\n405,专营店\n";

    private void lookUp(String where) throws IOException {
        api.answer(call ->
                Api.Answer.json("[{\"id\":1,\"shop\":\"0405\"},{\"id\":2,\"shop\":405},{\"id\":3,\"shop\":\"9\"}]"));
        scenario("""
                source: { connection: api }
                steps:
                  - lookup: { %s, match: { 编码: "${shop}" }, fields: [名称], as: found }
                  - map: { id: "${id}", name: "${found.名称}" }
                target: { connection: db, table: t, key: id }""".formatted(where));
    }

    private void assertTwoFoundAndOneParked() throws IOException, SQLException {
        assertThat(run()).isEqualTo("exit 3, delivered 2, dead 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("1|旗舰店,上海", "2|专营店");
        assertThat(reasons())
                .containsExactly(
                        "scenarios/s.yaml:3: lookup found: nothing has 编码 \"9\". Create or sync it first, or correct the value");
    }

    private void file(String text, String charset) throws IOException {
        Files.write(app.folder().resolve("shops.csv"), text.getBytes(Charset.forName(charset)));
    }

    static List<Arguments> asExcelSavesIt() {
        return List.of(
                Arguments.of(CLEAN, "UTF-8", ""),
                Arguments.of("\uFEFF" + CLEAN.replace("\n", "\r\n,\r\n\r\n"), "UTF-8", ""),
                Arguments.of(CLEAN, "GBK", ", charset: GBK"),
                Arguments.of("店铺对照表,\n,\n" + CLEAN.replace("0405", "\"=\"\"0405\"\"\""), "GBK", ", charset: gb2312"),
                Arguments.of("编码;名称\n0405;旗舰店,上海\n405 ;专营店", "UTF-8", ", separator: ';'"),
                Arguments.of("\"编码\";\"名称\"\n\"0405\";\"旗舰店,上海\"\n405;专营店", "UTF-8", ""),
                Arguments.of("编码\t名称\r\n0405\t旗舰店,上海\r\n405\t专营店\r\n", "UTF-16", ", charset: UTF-16"));
    }

    @ParameterizedTest
    @MethodSource("asExcelSavesIt")
    void aCsvGivesTheCleanFilesResult(String text, String charset, String settings) throws Exception {
        lookUp("csv: shops.csv" + settings);
        file(text, charset);
        assertTwoFoundAndOneParked();
    }

    @Test
    void aCsvThatCannotBeTrustedIsRefusedWithItsCause() throws Exception {
        lookUp("csv: shops.csv");
        file(CLEAN, "GBK");
        assertThat(run()).startsWith("exit 2: shops.csv:1").contains("charset: GBK");
        file(CLEAN + "2.307E+18,长\n", "UTF-8");
        assertThat(run()).startsWith("exit 2: shops.csv:4: column A (编码) has a long number that Excel has rounded");
        lookUp("csv: shops.csv, charset: GBK");
        file(CLEAN, "UTF-8");
        assertThat(run()).startsWith("exit 2: shops.csv:1: the file is UTF-8");
    }

    @Test
    void inlineValues() throws Exception {
        lookUp("values: [{ 编码: 0405, 名称: '旗舰店,上海' }, { 编码: 405, 名称: 专营店 }]");
        assertTwoFoundAndOneParked();
    }

    @Test
    void aTableInWhichSeveralMatchesAreAnError() throws Exception {
        lookUp("connection: db, table: shops");
        sqlite().execute(
                        "create table shops (编码 text, 名称 text)",
                        "insert into shops values ('0405', '旗舰店,上海'), ('405', '专营店')");
        assertTwoFoundAndOneParked();

        sqlite().execute("insert into shops values ('9', 'a'), ('9', 'b')");
        run();
        assertThat(reasons()).singleElement().asString().contains("2 different rows have 编码 \"9\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"path: '/shops/${编码}' | 3", "path: /shops, query: { codes: '${keys}' } | 1"})
    void anApiByTheKeyOrByTheBatch(String request, int calls) throws Exception {
        try (Api shops = new Api()) {
            connect("", "shops: { type: http, url: '" + shops.url() + "' }");
            lookUp("connection: shops, " + request);
            shops.answer(call -> switch (call.path()) {
                case "/shops" ->
                    Api.Answer.json("[{\"编码\":\"405\",\"名称\":\"专营店\"},{\"编码\":\"0405\",\"名称\":\"旗舰店,上海\"}]");
                case "/shops/0405" -> Api.Answer.json("{\"名称\":\"旗舰店,上海\"}");
                case "/shops/405" -> Api.Answer.json("{\"名称\":\"专营店\"}");
                default -> Api.Answer.text(404, "");
            });
            assertTwoFoundAndOneParked();
            assertThat(shops.asked()).hasSize(calls);

            shops.answer(call -> Api.Answer.text(503, "down"));
            assertThat(run()).startsWith("exit 1").contains("503");
        }
    }
}
