package io.bactrian.routes.preview;

import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import io.bactrian.transforms.steps.LookupCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** A project's own tests: sample records, and what a scenario's steps must make of them. */
public record ProjectTestRunner(Project project, CamelContext camel) {
    private static final SettingsSchema CASE =
            SettingsSchema.of("name", "lookups").needs("given", "expect");

    /** @param differences none if it passed */
    public record Result(String scenario, String name, FileLocation location, List<Message> differences) {}

    public List<Result> run(String name, TextFile file) {
        Scenario scenario = project.scenario(name);
        return ConfigErrors.mapAll(
                YamlParser.parse(file, project.environment()).items(), test -> run(scenario, CASE.check(test)));
    }

    private Result run(Scenario scenario, Settings test) {
        LookupCache lookups = new LookupCache(Runnable::run);
        test.find("lookups")
                .ifPresent(given -> given.entries().forEach((name, rows) -> lookups.useRows(name, records(rows))));
        List<MappedRecord> results = Preview.of(
                        scenario, camel, Preview.Sample.of(records(test.require("given"))), lookups)
                .records();
        List<Settings> expected = test.require("expect").items();
        List<Message> differences = new ArrayList<>();
        if (expected.size() != results.size()) {
            differences.add(Message.of("check.expected-results-got", expected.size(), results.size()));
        }
        for (int index = 0; index < Math.min(expected.size(), results.size()); index++) {
            String prefix = expected.size() > 1 ? "#" + (index + 1) + ": " : "";
            compare(expected.get(index), results.get(index))
                    .forEach(difference -> differences.add(Message.text(prefix, difference)));
        }
        return new Result(
                scenario.name(), test.find("name").map(Settings::source).orElse(""), test.location(), differences);
    }

    private static List<Row> records(Settings setting) {
        return setting.items().stream()
                .map(item -> {
                    Row row = Row.of(Map.of());
                    item.entries().forEach((name, value) -> row.fields().put(name, value.data()));
                    return row;
                })
                .toList();
    }

    private static List<Message> compare(Settings expected, MappedRecord result) {
        String wanted = expected.isMapping() ? "mapped" : expected.oneOf("filtered", "dead");
        Optional<Message> failure = result.verdict().failure();
        String got = result.send().map(any -> "mapped").orElse(failure.isPresent() ? "dead" : "filtered");
        if (!wanted.equals(got)) {
            Message why = failure.map(reason -> Message.text(": ", reason)).orElse(Message.NONE);
            return List.of(Message.of("check.expected-and-got", label(wanted), label(got), why));
        }
        return result.send()
                .map(send -> compare(records(expected).get(0), send.row()))
                .orElse(List.of());
    }

    /** Only the fields that the test names; but of a list that it gives, every line. */
    private static List<Message> compare(Row expected, Row actual) {
        Map<String, @Nullable Object> got = actual.flat();
        List<Message> differences = new ArrayList<>();
        expected.fields().forEach((name, value) -> {
            if (value instanceof List<?> lines
                    && actual.valueOf(name).orElse(null) instanceof List<?> others
                    && lines.size() != others.size()) {
                differences.add(Message.of("check.expected-lines-got", name, lines.size(), others.size()));
            }
        });
        expected.flat().forEach((name, value) -> {
            Object other = got.get(name);
            if (!got.containsKey(name)) {
                differences.add(
                        Message.of("check.result-no-such-field", name, SpellingSuggester.suggest(name, got.keySet())));
            } else if (!((value instanceof Number && other instanceof Number)
                    ? Values.same(value, other)
                    : Objects.equals(value, other))) {
                differences.add(Message.of("check.field-expected-and-got", name, Json.keep(value), Json.keep(other)));
            }
        });
        return differences;
    }

    private static Message label(String result) {
        return result.equals("mapped") ? Message.of("check.a-record") : Message.of("state." + result);
    }
}
