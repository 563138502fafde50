package io.bactrian.e2e.manual;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.vendor.VendorFiles;
import io.bactrian.e2e.App;
import io.bactrian.routes.config.ConnectorCatalog;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.routes.config.SettingsPart;
import io.bactrian.transforms.settings.SettingHelp;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.StepChain;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The reference's pages of settings, from the schemas that loading checks against. */
final class SettingsReference {
    /** Their keys are listed where they first stand. */
    private static final Set<String> REPEATS = Set.of(
            "logins.request",
            "logins.refresh",
            "logins.reply",
            "methods.request",
            "methods.reply",
            "methods.errors",
            "read.scan",
            "doctor.login",
            "trials.source");

    private static final List<SettingsPart> SHARED = List.of(
            new SettingsPart("connection", ConfigSchema.CONNECTION),
            new SettingsPart("source", ConfigSchema.SOURCE.plus(ConfigSchema.PUSHED_SOURCE)),
            new SettingsPart("target", ConfigSchema.TARGET),
            new SettingsPart(
                    "lookup",
                    SettingsPart.OWN_LOOKUPS.stream()
                            .map(SettingsPart::schema)
                            .reduce(ConfigSchema.LOOKUP, SettingsSchema::plus)
                            .withNothingRequired()
                            .needs("match", "as")));

    private final Set<String> helpUsed;

    /** @param helpUsed is given each key of the help that a page shows */
    SettingsReference(Set<String> helpUsed) {
        this.helpUsed = helpUsed;
    }

    private static MarkdownPage begin(MarkdownPage page, String title, String inChinese) {
        return page.paragraph("# " + title, "# " + inChinese)
                .paragraph("A key in bold is required. An unknown key is an error.", "加粗的是必填项。写了不认识的设置项会报错。");
    }

    void project(MarkdownPage page) {
        begin(page, "Project settings", "项目设置");
        Stream.concat(
                        Stream.of(
                                SettingsPart.PROJECT,
                                SettingsPart.SCENARIO,
                                SettingsPart.step(StepChain.Place.SCENARIO),
                                SettingsPart.EACH,
                                SettingsPart.GROUP),
                        SHARED.stream())
                .forEach(part -> table(page, "## ", part));
    }

    void connectors(MarkdownPage page) {
        begin(page, "Connectors", "连接器")
                .paragraph("Each also takes [the shared keys](project.md).", "每种连接器还可以使用[通用的设置项](project.md)。");
        Map<String, Map<String, SettingsSchema>> byOwner = new TreeMap<>();
        for (Connector connector : new ConnectorCatalog(
                        new ProjectFolder(App.CHECKOUT.resolve("examples"), Optional.empty()),
                        getClass().getClassLoader())
                .all()) {
            Map<String, SettingsSchema> parts = byOwner.computeIfAbsent(
                    VendorFiles.isVendor(connector) ? SettingHelp.VENDOR : connector.type(),
                    any -> new LinkedHashMap<>());
            SettingsPart.of(connector)
                    .forEach(part -> parts.merge(
                            part.name(),
                            ownKeys(part),
                            (one, other) ->
                                    one.equals(other) ? one : one.plus(other).withNothingRequired()));
        }
        byOwner.forEach((owner, parts) -> {
            page.paragraph("## " + owner);
            parts.entrySet().stream()
                    .map(part -> new SettingsPart(part.getKey(), part.getValue()))
                    .sorted(Comparator.comparing(part -> !part.kind().equals("connection")))
                    .forEach(part -> table(
                            page,
                            "### "
                                    + (owner.equals(SettingHelp.VENDOR)
                                                    && part.kind().equals("connection")
                                            ? StringUtils.substringBefore(part.name(), ".") + ": "
                                            : ""),
                            part));
        });
    }

    private static SettingsSchema ownKeys(SettingsPart part) {
        Map<String, SettingsSchema.Value> own =
                new LinkedHashMap<>(part.schema().settings());
        SHARED.stream()
                .filter(shared -> shared.name().equals(part.kind()))
                .forEach(shared ->
                        own.keySet().removeAll(shared.schema().settings().keySet()));
        return new SettingsSchema(
                own, part.schema().required().stream().filter(own::containsKey).collect(Collectors.toSet()));
    }

    void vendorFile(MarkdownPage page) {
        begin(page, "Vendor files", "厂商文件")
                .paragraph(
                        "[The how-to](../how-to/new-vendor.md) has an example. A vendor file cannot read `env`.",
                        "示例见[接入新的厂商](../how-to/new-vendor.md)。厂商文件不能读取 `env`。");
        table(page, "## ", SettingsPart.VENDOR_FILE);
    }

    private void table(MarkdownPage page, String marks, SettingsPart part) {
        SettingHelp help = part.help(page.language);
        page.paragraph(marks + text(help)).table("Key|Means", "设置项|含义");
        rows(page, "", part.schema(), help);
    }

    private String text(SettingHelp help) {
        helpUsed.add(help.key().orElseThrow(() -> new AssertionError("there is no help for " + help.path())));
        return help.text().orElseThrow();
    }

    private void rows(MarkdownPage page, String prefix, SettingsSchema schema, SettingHelp help) {
        schema.settings().forEach((key, value) -> {
            SettingHelp own = help.inside(key);
            String name = MarkdownPage.code(prefix + key);
            String words = text(own);
            List<String> unnamed = value instanceof SettingsSchema.Choice choice
                            && !choice.words().contains("true")
                            && choice.words().stream().anyMatch(word -> !words.contains(word))
                    ? choice.words()
                    : List.of();
            page.row(
                    schema.required().contains(key) ? "**" + name + "**" : name,
                    words
                            + (unnamed.isEmpty()
                                    ? ""
                                    : unnamed.stream()
                                            .map(MarkdownPage::code)
                                            .collect(Collectors.joining(", ", " (", ")"))));
            if (REPEATS.contains(own.key().orElseThrow())) {
                return;
            }
            if (value instanceof SettingsSchema.Nested nested) {
                rows(page, prefix + key + ".", nested.section(), own);
            } else if (value instanceof SettingsSchema.Several several) {
                rows(page, prefix + key + (several.named() ? ".NAME." : "[]."), several.section(), own);
            }
        });
    }
}
