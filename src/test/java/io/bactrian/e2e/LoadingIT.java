package io.bactrian.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class LoadingIT {
    private static final List<String> VALUES = List.of(
            "",
            "[]",
            "{}",
            "[a, b]",
            "[[]]",
            "{ a: 1 }",
            "[{}]",
            "null",
            "0",
            "-1",
            "1e9",
            "true",
            "''",
            "${",
            "${a}",
            "${a.}",
            "${env.NO}",
            "${keys}",
            "$..",
            "a.b.c.d",
            "仓",
            "every",
            "99999999999d",
            "*x",
            "&x y",
            "|",
            "\"\\0\"",
            "../x");

    /** One to three slips, as a person makes them: a line lost, doubled, moved or given a value of another kind. */
    private static String spoil(String text, List<String> otherLines, Random dice) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        for (int slips = 1 + dice.nextInt(3); slips > 0; slips--) {
            int at = dice.nextInt(lines.size());
            String line = lines.get(at);
            switch (dice.nextInt(7)) {
                case 0 -> lines.remove(at);
                case 1 -> lines.add(at, otherLines.get(dice.nextInt(otherLines.size())));
                case 2 -> lines.set(at, dice.nextBoolean() ? "  " + line : line.replaceFirst("^  ", ""));
                case 3 -> lines.set(at, line.substring(0, dice.nextInt(line.length() + 1)));
                default -> {
                    int depth = line.length() - line.stripLeading().length();
                    while (at + 1 < lines.size() && lines.get(at + 1).startsWith(" ".repeat(depth + 3))) {
                        lines.remove(at + 1);
                    }
                    lines.set(
                            at,
                            line.replaceFirst(
                                    ":( .*)?$",
                                    Matcher.quoteReplacement(": " + VALUES.get(dice.nextInt(VALUES.size())))));
                }
            }
            lines.add("");
        }
        return String.join("\n", lines);
    }

    @Test
    void anySlipInAScenarioGivesAScenarioOrErrorsThatNameTheirLines() throws IOException {
        Path examples = App.CHECKOUT.resolve("examples");
        Map<String, String> values = Files.readAllLines(examples.resolve(".env.example")).stream()
                .filter(line -> line.matches("\\w+=.*"))
                .collect(Collectors.toMap(
                        line -> StringUtils.substringBefore(line, "="),
                        line -> StringUtils.defaultIfEmpty(StringUtils.substringAfter(line, "="), "filled")));
        Project project = new Project(new ProjectFolder(examples, Optional.empty()), values, new SecretMasker());
        List<String> texts = project.scenarioNames().stream()
                .map(name -> project.file(name).text())
                .toList();
        List<String> allLines = texts.stream().flatMap(String::lines).toList();
        Random dice = new Random(11);
        int loaded = 0;
        for (int round = 0; round < 2000; round++) {
            String text = spoil(texts.get(round % texts.size()), allLines, dice);
            try {
                project.draft("s", new TextFile("s.yaml", text));
                loaded++;
            } catch (ConfigException e) {
                assertThat(e.faults())
                        .as(text)
                        .isNotEmpty()
                        .allMatch(fault -> fault.toString().matches("s\\.yaml:[1-9]\\d*: .+"));
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(loaded).isBetween(100, 1900);
    }
}
