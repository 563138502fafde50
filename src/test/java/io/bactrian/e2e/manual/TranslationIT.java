package io.bactrian.e2e.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.app.init.ExampleWords;
import io.bactrian.e2e.App;
import io.bactrian.transforms.message.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The English and the Chinese manual have the same pages, parts, examples and links. */
class TranslationIT {
    private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)]+)\\)");

    static List<Path> pages() throws IOException {
        return ManualPages.english();
    }

    static List<Path> translated() throws IOException {
        return pages().stream()
                .filter(page -> !ManualPages.inChinese(page).equals(page))
                .toList();
    }

    private static List<String> links(Path page) throws IOException {
        return LINK.matcher(Files.readString(page))
                .results()
                .map(link -> link.group(1))
                .filter(link -> !link.startsWith("README"))
                .toList();
    }

    private static Path target(Path page, String link) {
        return link.startsWith("#")
                ? page
                : page.resolveSibling(StringUtils.substringBefore(link, "#")).normalize();
    }

    /** For each line: its marks for a heading, a list or a table; or, in an example, its code. */
    private static List<String> outline(Path page) throws IOException {
        List<String> outline = new ArrayList<>();
        boolean isCode = false;
        for (String line : Files.readAllLines(page)) {
            isCode ^= line.startsWith("```");
            boolean isCommand = line.matches(" {4}(bactrian|mvn|curl|docker) .*");
            outline.add(
                    isCode || isCommand
                            ? line.replaceFirst("\\s+# .*", "").replace("--language zh-CN", "--language en")
                            : line.replaceFirst("^(#+ |- |\\d\\. |\\s*\\| |!)?.*", "$1") + line.isEmpty());
        }
        return outline;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkLeadsToAFileAndToItsHeading(Path page) throws IOException {
        for (String link : links(page)) {
            assertThat(target(page, link)).exists();
            if (link.contains("#")) {
                assertThat(Files.readAllLines(target(page, link)))
                        .filteredOn(line -> line.startsWith("#"))
                        .map(heading -> heading.replaceAll("^#+ |[^\\w -]", "")
                                .toLowerCase(Locale.ROOT)
                                .replace(' ', '-'))
                        .as(link)
                        .contains(StringUtils.substringAfter(link, "#"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("translated")
    void theChinesePageIsInStepAndLinksToChinesePages(Path page) throws IOException {
        Path chinese = ManualPages.inChinese(page);

        assertThat(outline(chinese)).isEqualTo(outline(page));
        assertThat(links(chinese))
                .map(link -> target(chinese, link))
                .allMatch(Files::exists)
                .isEqualTo(links(page).stream()
                        .map(link -> ManualPages.inChinese(target(page, link)))
                        .toList());
    }

    @Test
    void noChinesePageIsLeftOver() throws IOException {
        try (Stream<Path> files = Files.walk(ManualPages.CHINESE)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isSubsetOf(pages().stream().map(ManualPages::inChinese).toList());
        }
    }

    @Test
    void eachCommentOfTheExamplesHasItsChinese() throws IOException {
        List<Path> examples = new ArrayList<>(List.of(App.CHECKOUT.resolve("examples/bactrian.yaml")));
        for (String folder : List.of("examples/scenarios", "examples/tests")) {
            try (Stream<Path> files = Files.list(App.CHECKOUT.resolve(folder))) {
                files.forEach(examples::add);
            }
        }
        for (Path example : examples) {
            assertThat(ExampleWords.in(Language.CHINESE, Files.readString(example))
                            .lines())
                    .filteredOn(line -> line.matches(".*# .*|(description|- name): .*"))
                    .allMatch(line -> line.matches(".*\\p{IsHan}.*"));
        }
    }

    @Test
    void helpAndWhatInitWritesAreInTheChosenLanguage(@TempDir Path folder) throws IOException {
        App app = new App(folder);

        assertThat(app.runHere("init", "--language", "zh-CN").exit()).isZero();

        assertThat(folder.resolve("scenarios/warehouses.yaml")).content(UTF_8).contains("# 提交并审核");
        assertThat(folder.resolve("schema/scenario.json")).content(UTF_8).contains("表示保存后提交并审核");
        assertThat(app.runHere("run", "--help").out()).contains("用法：", "运行一次场景").doesNotContain(" the ");
        assertThat(app.runHere("run", "--help", "--language", "en").out()).contains("Run a scenario once");
        assertThat(app.runHere("run").err()).contains("命令缺少 NAME");
    }
}
