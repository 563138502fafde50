package io.bactrian.app.console.pages;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.section;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.export.ExcelCsvWriter;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.steps.MappingTable;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** For each target, every field that a step gives, with the source's fields behind it. */
public record MappingTableCard(ConsoleRequest request) {
    private static final Map<String, String> STEP_NAMES = Map.of(
            "filter",
            "console.step-filter",
            "map",
            "console.step-map",
            "set",
            "console.step-set",
            "each",
            "console.step-each",
            "lookup",
            "console.step-lookup",
            "split",
            "console.step-split",
            "group",
            "console.step-group",
            "bill",
            "console.step-link");

    static String stepName(ConsoleRequest request, String step) {
        return Optional.ofNullable(STEP_NAMES.get(step)).map(request::t).orElse(step);
    }

    DomContent render(Scenario scenario) {
        boolean editable = scenario.steps().mappings().stream()
                .anyMatch(map -> map.location().file().startsWith("scenarios/"));
        return section(
                        HtmlWidgets.block(
                                "row",
                                h2(request.t("label.field-mapping")).withClass("grow"),
                                iff(
                                        editable,
                                        HtmlWidgets.linkIfAllowed(
                                                request,
                                                "label.edit-the-mapping",
                                                "/mapping",
                                                "name",
                                                scenario.name())),
                                HtmlWidgets.link(
                                        request.t("label.download-as-csv"), "/mapping.csv", "name", scenario.name())),
                        each(
                                scenario.outputs(),
                                output -> each(
                                        h3(output.caption()),
                                        DataTable.of(request, MappingTable.of(output.allSteps()))
                                                .text("console.step", entry -> stepName(request, entry.step()))
                                                .text("console.field", MappingTable.Entry::name)
                                                .wide("label.value", entry -> code(entry.value()))
                                                .wide(
                                                        "label.source-fields",
                                                        entry -> text(String.join(", ", entry.sourceFields())))
                                                .brief(
                                                        "console.in-file",
                                                        entry -> HtmlWidgets.hint(
                                                                entry.location().toString()))
                                                .renderOr("label.no-map-step-records"))))
                .withClass("card");
    }

    public ConsoleResponse download() throws IOException {
        Scenario scenario = request.project().scenario(request.scenario());
        StringWriter text = new StringWriter();
        try (ExcelCsvWriter csv = new ExcelCsvWriter(text, scenario.secrets())) {
            csv.row(Stream.of(
                            "console.field",
                            "label.value",
                            "label.line",
                            "label.source-fields",
                            "console.step",
                            "label.target")
                    .map(request::t)
                    .toArray());
            for (Scenario.Output output : scenario.outputs()) {
                for (MappingTable.Entry entry : MappingTable.of(output.allSteps())) {
                    csv.row(
                            entry.name(),
                            entry.value(),
                            entry.location().line(),
                            String.join(", ", entry.sourceFields()),
                            stepName(request, entry.step()),
                            output.caption());
                }
            }
        }
        return new ConsoleResponse.Csv(scenario.name() + ".csv", text.toString());
    }
}
