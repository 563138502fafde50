package io.bactrian.e2e.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.ApiProject;
import io.bactrian.e2e.App;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.settings.EnvironmentVariables;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.TemplateParameters;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class TemplatesIT extends ApiProject {
    private static final String TEMPLATE = """
            parameters:
              org:
              table: orders
              states: [1, 2]
            source:
              connection: api
              path: /orgs/${with.org}
            steps:
              - filter: ${state =~ with.states && note != 'with.org' && note != with.org}
              - map: { id: "${with.org}-${id}", org: "${with.org}" }
            target: { connection: db, table: "t_${with.table}", key: id }
            """;

    @BeforeEach
    void writeTemplate() throws IOException {
        connect("");
        app.write("templates/订单.yaml", TEMPLATE);
        api.answer(
                "[{\"id\":1,\"state\":1,\"note\":\"\"},{\"id\":2,\"state\":3,\"note\":\"\"},{\"id\":3,\"state\":2,\"note\":\"with.org\"}]");
    }

    @Test
    void organisationsShareOneMapping() throws Exception {
        scenario("template: 订单\nwith: { org: 0405 }");
        app.write("scenarios/b.yaml", "template: 订单\nschedule: every 1h\nwith:\n  org: 7\n  states: [3]");

        assertThat(run()).isEqualTo("exit 0, filtered 2, delivered 1");
        assertThat(summary(command("run", "b", "--json"))).isEqualTo("exit 0, filtered 2, delivered 1");
        assertThat(sqlite().rows("select * from t_orders")).containsExactlyInAnyOrder("0405-1|0405", "7-2|7");
    }

    @Test
    void aValueStaysTextInAPathAnExpressionAndAQuery() throws Exception {
        String odd = "a' or '1'='1 /\\ }: #";
        scenario("template: 订单\nwith: { org: " + Json.write(odd) + " }");
        app.write(
                "templates/q.yaml",
                "parameters: { org: }\nsource: { connection: db, query: 'select * from t_orders where org = ${with.org}' }\n"
                        + "target: { connection: db, table: copy, key: id }");
        app.write("scenarios/mine.yaml", "template: q\nwith: { org: " + Json.write(odd) + " }");
        app.write("scenarios/other.yaml", "template: q\nwith: { org: \"x' or '1'='1\" }");

        assertThat(run()).isEqualTo("exit 0, filtered 2, delivered 1");
        assertThat(URLDecoder.decode(api.asked().get(0).path().replaceFirst("^/orgs/([^/]*)$", "$1"), UTF_8))
                .isEqualTo(odd);
        assertThat(summary(command("run", "mine", "--json"))).isEqualTo("exit 0, delivered 1");
        assertThat(summary(command("run", "other", "--json"))).isEqualTo("exit 0");
    }

    @Test
    void aValueThatTheTemplateNeverUsesIsRefused() throws Exception {
        app.write(
                "templates/q.yaml",
                "parameters: { org: }\nsource: { connection: api }\nsteps: [ set: { org: I0111 } ]\ntarget: { connection: db, table: t, key: id }");
        scenario("template: q\nwith: { org: I0112 }");

        assertThat(command("run", "s").err()).contains("s.yaml:2: org does nothing", "write ${with.org}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            template: 订单                                | s.yaml:1: template needs a value for the parameter org
            template: 订单;with: { org: 1, tabel: x }     | s.yaml:2: tabel is not a parameter of the template; did you mean table
            template: warehouse                           | is not built in, nor in templates/; did you mean warehouses
            template: ../scenarios/s                      | is not built in, nor in templates/
            template: 订单;with: { org: 1 };steps: []     | s.yaml:3: steps is not a setting
            template: 订单;with: { org: 1, states: [1，2] } | s.yaml:2: states must have an ordinary comma between its numbers
            template: 订单;with: { org: [1] }             | s.yaml:2: org must be a single value
            """)
    void aMistakeIsNamedWhereItWasMade(String lines, String message) throws Exception {
        scenario(lines.replace(';', '\n'));

        assertThat(command("check").err()).contains(message);
    }

    @Test
    void aChangedTemplateChangesTheStampOfItsScenariosAlone() throws Exception {
        scenario("template: 订单\nwith: { org: 1 }");
        app.write("scenarios/plain.yaml", "source: { connection: api }\ntarget: { connection: api }");
        ProjectFolder folder = new ProjectFolder(app.folder(), Optional.empty());
        Map<String, String> before = folder.scenarioStamps();

        app.edit("templates/订单.yaml", "[1, 2]", "[1]");

        assertThat(folder.scenarioStamps())
                .containsEntry("plain", before.get("plain"))
                .doesNotContainEntry("s", before.get("s"));
    }

    /** The examples are the ones that run against the simulators. */
    @ParameterizedTest
    @FieldSource("io.bactrian.routes.config.ScenarioTemplates#BUILT_IN")
    void aBuiltInTemplateIsItsExample(String name) throws IOException {
        Settings template = parse(Files.readString(App.CHECKOUT.resolve("templates/" + name + ".yaml")));
        String from = template.require("parameters").find("from").isPresent() ? ", from: 2026-01-01" : "";
        Settings filled = TemplateParameters.fill(template, parse("template: t\nwith: { org: I0111" + from + " }"));
        Settings example = parse(Files.readString(App.CHECKOUT.resolve("examples/scenarios/" + name + ".yaml")));

        for (String part : List.of("schedule", "source", "window", "steps", "target")) {
            assertThat(filled.find(part).map(Settings::canonical))
                    .isEqualTo(example.find(part).map(Settings::canonical));
        }
    }

    private static Settings parse(String yaml) {
        return YamlParser.parse(
                new TextFile("f", yaml),
                new EnvironmentVariables(Map.of(), new TextFile(".env", ""), new SecretMasker()));
    }

    @Test
    void aScenarioChangesSomeKeysOfTheTargetAndKeepsTheRest() throws Exception {
        scenario("template: 订单\nwith: { org: 1 }\ntarget: { table: mine }");

        run();

        assertThat(sqlite().rows("select id from mine")).containsExactly("1-1");
    }
}
