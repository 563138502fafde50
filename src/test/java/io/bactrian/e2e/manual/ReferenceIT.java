package io.bactrian.e2e.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.app.Bactrian;
import io.bactrian.connectors.vendor.VendorFiles;
import io.bactrian.e2e.App;
import io.bactrian.transforms.expression.Functions;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.settings.Settings;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine;

/** Makes the reference, in both languages, from the definitions that the product uses. {@code -Dregenerate} writes it. */
class ReferenceIT {
    private final Set<String> helpUsed = new TreeSet<>();

    @ParameterizedTest
    @EnumSource(Language.class)
    void thePagesAreCurrentAndShowAllTheHelp(Language language) throws IOException {
        SettingsReference settings = new SettingsReference(helpUsed);
        Map<String, Consumer<MarkdownPage>> writers = Map.of(
                "project",
                settings::project,
                "connectors",
                settings::connectors,
                "vendor-file",
                settings::vendorFile,
                "functions",
                this::functions,
                "commands",
                ReferenceIT::commands,
                "vendor-methods",
                ReferenceIT::vendorMethods,
                "messages",
                ReferenceIT::messages);
        for (Map.Entry<String, Consumer<MarkdownPage>> writer : writers.entrySet()) {
            MarkdownPage page = new MarkdownPage(language);
            writer.getValue().accept(page);
            Path english = ManualPages.DOCS.resolve("reference/" + writer.getKey() + ".md");
            Path file = language == Language.ENGLISH ? english : ManualPages.inChinese(english);
            if (Boolean.getBoolean("regenerate")) {
                Files.createDirectories(file.getParent());
                Files.writeString(file, page.toString());
            }
            assertThat(file).content(UTF_8).isEqualToNormalizingNewlines(page.toString());
        }
        assertThat(bundle("help", language).keySet()).containsExactlyInAnyOrderElementsOf(helpUsed);
    }

    /** One file alone, with no falling back to English. */
    private static Map<String, String> bundle(String name, Language language) {
        String file = "transforms/src/main/resources/io/bactrian/transforms/message/" + name
                + (language == Language.ENGLISH ? "" : "_zh_CN") + ".properties";
        try (Reader text = Files.newBufferedReader(App.CHECKOUT.resolve(file))) {
            Properties all = new Properties();
            all.load(text);
            return new TreeMap<>(
                    all.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, all::getProperty)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void functions(MarkdownPage page) {
        page.paragraph("# Functions", "# 函数")
                .paragraph(
                        "An argument with `?` may be left out. Positions count from 0. Most give null if their first argument is null. An `encoding` is `'hex'` (the default) or `'base64'`.",
                        "带 `?` 的参数可以省略。位置从 0 开始。第一个参数为空值时，多数函数返回空值。`encoding` 是 `'hex'`（默认）或 `'base64'`。")
                .table("Function|Gives", "函数|结果");
        for (String signature : Functions.signatures()) {
            String key = "function." + StringUtils.substringBefore(signature, "(");
            helpUsed.add(key);
            page.row(
                    MarkdownPage.code(signature),
                    page.language.help(key).orElseThrow(() -> new AssertionError("there is no help for " + key)));
        }
    }

    private static void commands(MarkdownPage page) {
        CommandLine root = Bactrian.speaking(page.language, Bactrian.commandLine());
        page.paragraph("# Commands", "# 命令").table("Exit code|Means", "退出码|含义");
        root.getCommandSpec().usageMessage().exitCodeList().forEach(page::row);
        command(page, root.getCommandSpec());
    }

    private static void command(MarkdownPage page, CommandLine.Model.CommandSpec command) {
        page.paragraph("## " + command.qualifiedName())
                .paragraph(words(page, command.usageMessage().description()));
        List<CommandLine.Model.ArgSpec> own = command.args().stream()
                .filter(argument -> !argument.inherited())
                .toList();
        if (!own.isEmpty()) {
            page.table("Argument|Means", "参数|含义");
        }
        own.forEach(argument -> page.row(
                MarkdownPage.code(
                        argument instanceof CommandLine.Model.OptionSpec option
                                ? option.longestName() + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
                                : argument.paramLabel()),
                words(page, argument.description())));
        if (command.usageMessage().footer().length > 0) {
            page.paragraph(words(page, command.usageMessage().footer()));
        }
        command.subcommands().values().forEach(inner -> command(page, inner.getCommandSpec()));
    }

    private static String words(MarkdownPage page, String... lines) {
        String words = String.join(" ", lines).replace("%n", "").strip();
        assertThat(words).containsPattern(page.say("[a-z]", "\\p{IsHan}"));
        return words;
    }

    private static void vendorMethods(MarkdownPage page) {
        page.paragraph("# Vendors' methods", "# 厂商接口")
                .paragraph(
                        "For any other method, give the source `records` and `paging`, or the target `key` and `exists`.",
                        "其他接口也能使用：来源须给出 `records` 和 `paging`，目标须给出 `key` 和 `exists`。");
        for (String type : VendorFiles.BUILT_IN) {
            page.paragraph("## " + type)
                    .table("Reads|Key|Needs in params|Longest window|Calls a day", "读取接口|键|params 中必须给出|最长时间窗口|每日调用次数");
            VendorFiles.methods(type, "read").forEach((name, method) -> {
                Settings read = method.require("read");
                String needs = Stream.of(
                                value(read, "needs"),
                                read.find("columns")
                                        .map(columns -> value(columns, "param"))
                                        .orElse(""))
                        .filter(StringUtils::isNotEmpty)
                        .collect(Collectors.joining(", "));
                page.row(
                        MarkdownPage.code(name),
                        value(read, "key"),
                        needs,
                        value(read, "longestWindow"),
                        value(method, "quota"));
            });
            page.table("Writes|Key|Records in a call|A second call", "写入接口|键|每次调用的条数|再调用一次");
            VendorFiles.methods(type, "write").forEach((name, method) -> {
                Settings write = method.require("write");
                page.row(
                        MarkdownPage.code(name),
                        value(write, "key"),
                        StringUtils.defaultIfEmpty(value(write, "batch"), "1"),
                        switch (write.find("effect").map(Settings::text).orElse("creates")) {
                            case "upserts" -> page.say("does no harm", "没有危害");
                            case "changes" -> page.say("changes the record again", "再修改一次");
                            default -> page.say("would make a second record", "会多出一条记录");
                        });
            });
        }
    }

    private static String value(Settings settings, String key) {
        return settings.items(key).stream()
                .map(Settings::source)
                .map(MarkdownPage::code)
                .collect(Collectors.joining(", "));
    }

    private static void messages(MarkdownPage page) {
        page.paragraph("# Messages", "# 提示信息")
                .paragraph(
                        "`{0}` stands for a name, a value or another message. One that begins with a verb follows the name of a setting or a scenario.",
                        "`{0}` 代表名称、值或另一条提示。日志和 JSON 使用英文，可按英文一栏查找。");
        Map<String, String> english = bundle("messages", Language.ENGLISH);
        String area = "";
        for (Map.Entry<String, String> message :
                bundle("messages", page.language).entrySet()) {
            String own = StringUtils.substringBefore(message.getKey(), ".");
            if (Set.of("label", "state", "console", "statement", "demo").contains(own)) {
                continue;
            }
            if (!own.equals(area)) {
                page.paragraph("## " + own).table("Message|Code", "提示|英文");
            }
            area = own;
            page.row(
                    MarkdownPage.code(message.getValue()),
                    MarkdownPage.code(page.say(message.getKey(), english.get(message.getKey()))));
        }
    }
}
