package io.bactrian.e2e.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The manual's pages, and the examples in them. */
public final class ManualPages {
    static final Path DOCS = App.CHECKOUT.resolve("docs").normalize();
    static final Path CHINESE = DOCS.resolve("zh-CN");

    /** They have no Chinese twin. */
    static final List<Path> FOR_DEVELOPERS = List.of(DOCS.resolve("architecture.md"), DOCS.resolve("camel.md"));

    private ManualPages() {}

    static List<Path> english() throws IOException {
        try (Stream<Path> docs = Files.walk(DOCS)) {
            return Stream.concat(
                            Stream.of(DOCS.resolveSibling("README.md"), DOCS.resolveSibling("CHANGELOG.md")),
                            docs.filter(file -> file.toString().endsWith(".md") && !file.startsWith(CHINESE))
                                    .sorted())
                    .toList();
        }
    }

    /** Of a page or a picture. Any other file is the same for both languages. */
    static Path inChinese(Path file) {
        if (file.startsWith(DOCS) && file.toString().endsWith(".md")) {
            return FOR_DEVELOPERS.contains(file) ? file : CHINESE.resolve(DOCS.relativize(file));
        }
        return file.resolveSibling(file.getFileName().toString().replaceFirst("\\.(md|png|svg)$", ".zh-CN.$1"));
    }

    /** @param kind such as yaml or sh */
    static List<String> blocks(Path page, String kind) throws IOException {
        return Pattern.compile("```" + kind + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The example that begins with this scenario's name. */
    public static String scenario(String name) throws IOException {
        List<String> found = new ArrayList<>();
        for (Path page : english()) {
            blocks(page, "yaml").stream()
                    .filter(block -> block.startsWith("# scenarios/" + name + ".yaml\n"))
                    .forEach(found::add);
        }
        assertThat(found).hasSize(1);
        return StringUtils.substringAfter(found.get(0), "\n");
    }
}
