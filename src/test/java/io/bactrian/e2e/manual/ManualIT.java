package io.bactrian.e2e.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every YAML sample in the manual is a file that check accepts. Its first line says which file. */
class ManualIT {
    private static final Pattern FILE_NAME =
            Pattern.compile("# (bactrian\\.yaml|(scenarios|templates|routes|vendors)/\\S+\\.yaml)\n");
    private static final Pattern VARIABLE = Pattern.compile("env\\.([A-Z_]+)");

    static List<Path> pages() throws IOException {
        return ManualPages.english().stream()
                .filter(page -> !page.getParent().endsWith("reference"))
                .toList();
    }

    /** A page's connections join those of the examples, whose scenarios its own may name. */
    @ParameterizedTest
    @MethodSource("pages")
    void everySamplePassesCheck(Path page, @TempDir Path temporary) throws IOException {
        App app = new App(temporary.resolve("project"));
        String settings = Files.readString(App.CHECKOUT.resolve("examples/bactrian.yaml"));
        StringBuilder all = new StringBuilder(settings);
        try (Stream<Path> examples = Files.list(App.CHECKOUT.resolve("examples/scenarios"))) {
            for (Path example : examples.toList()) {
                app.write("scenarios/" + example.getFileName(), Files.readString(example));
                all.append(Files.readString(example));
            }
        }
        for (String sample : ManualPages.blocks(page, "yaml")) {
            Matcher name = FILE_NAME.matcher(sample);
            assertThat(name.lookingAt())
                    .as("a first line that names the file: " + sample)
                    .isTrue();
            all.append(sample);
            if (name.group(1).equals("bactrian.yaml")) {
                settings = StringUtils.substringBefore(sample, "connections:\n")
                        + settings
                        + StringUtils.substringAfter(sample, "connections:\n");
            } else {
                app.write(name.group(1), sample);
            }
        }
        app.write("bactrian.yaml", settings);
        app.write("shops.csv", "店铺编码,金蝶客户\n");
        app.write(
                ".env",
                VARIABLE.matcher(all)
                        .results()
                        .map(variable -> variable.group(1))
                        .distinct()
                        .map(name -> name
                                + (name.endsWith("URL") || name.endsWith("ROBOT")
                                        ? "=https://host.example"
                                        : name.startsWith("FLAGSHIP") ? "=secret:salt" : "=c2VjcmV0"))
                        .collect(Collectors.joining("\n")));

        App.Result check = app.runHere("check");

        assertThat(check.err()).isEmpty();
        assertThat(check.exit()).isZero();
    }

    @Test
    void theHandWrittenEnglishStaysShort() throws IOException {
        long words = 0;
        for (Path page : pages()) {
            words += StringUtils.split(Files.readString(page)).length;
        }
        assertThat(words).isLessThanOrEqualTo(17_000);
    }
}
