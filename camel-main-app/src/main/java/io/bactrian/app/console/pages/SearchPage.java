package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.RecordSearch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The records with a number, or with numbers that begin so. */
public record SearchPage(ConsoleRequest request) {
    private static final int LISTED = 50;
    private static final int SHOWN_WHOLE = 5;

    public ConsoleResponse show() {
        String typed = request.value("key");
        String title = request.t("label.search");
        RecordPage story = new RecordPage(request);
        List<RecordSearch.Hit> hits = request.ledger().search().find(typed, LISTED + 1);
        List<RecordSearch.Hit> exact =
                hits.stream().filter(hit -> hit.exact() || hits.size() == 1).toList();
        List<RecordSearch.Hit> whole = exact.size() <= SHOWN_WHOLE ? exact : List.of();
        Map<ListedRecord, String> others = new LinkedHashMap<>();
        hits.stream()
                .limit(LISTED)
                .filter(hit -> !whole.contains(hit))
                .forEach(hit -> request.ledger()
                        .recordList(hit.records())
                        .load(List.of(hit.sourceKey()))
                        .forEach(trace -> others.put(
                                ListedRecord.of(trace, request.project().secrets()), hit.number())));
        DataTable<ListedRecord> table = DataTable.of(request, List.copyOf(others.keySet()))
                .text("console.found-by", record -> StringUtils.abbreviate(others.get(record), 60))
                .brief(
                        "label.scenario-heading",
                        record -> HtmlWidgets.scenarioLink(
                                ListedRecord.scenarioOf(record.trace().scenario())));
        return new ConsoleResponse.Screen(
                title,
                iff(
                        !request.ledger().search().isComplete(),
                        HtmlWidgets.remark(Tone.WARN, request.t("console.index-is-filling"))),
                iff(
                        hits.isEmpty(),
                        HtmlWidgets.card(
                                title,
                                HtmlWidgets.quiet(
                                        typed.isEmpty()
                                                ? request.t("label.type-record-key-source")
                                                : request.t("console.nothing-found", typed)))),
                iff(
                        exact.size() == 1 && !exact.get(0).exact(),
                        HtmlWidgets.remark(Tone.WARN, request.t("console.only-start-matches", typed))),
                each(whole.stream()
                        .flatMap(hit -> request.ledger().history().trace(hit.records(), hit.sourceKey()).stream())
                        .map(story::render)),
                iff(
                        !others.isEmpty(),
                        HtmlWidgets.card(
                                request.t("console.numbers-beginning", typed),
                                ListedRecord.columns(request, table).render(),
                                iff(
                                        hits.size() > LISTED,
                                        HtmlWidgets.quiet(request.t("console.first-are-shown", LISTED))))));
    }
}
