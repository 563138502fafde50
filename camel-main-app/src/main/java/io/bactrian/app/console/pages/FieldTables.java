package io.bactrian.app.console.pages;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.tr;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A record's fields, for people. Lines count from 1, as they do in messages and in Kingdee. */
record FieldTables(ConsoleRequest request) {
    private static final int MOST_FIELDS = 300;
    private static final int MOST_LINES = 200;
    private static final int LONGEST_VALUE = 2000;
    private static final Pattern INDEX = Pattern.compile("\\[(\\d+)]\\.?");

    /** A name of {@link Row#flat}, with each index as a line's number. */
    String name(String flat) {
        return INDEX.matcher(flat)
                .replaceAll(
                        index -> " · " + request.t("console.line-number", Long.parseLong(index.group(1)) + 1) + " · ")
                .replaceFirst(" · $", "");
    }

    /** In JSON, so that "1" and 1 look different. */
    DomContent value(@Nullable Object value) {
        return json(Json.keep(value));
    }

    DomContent json(String json) {
        return code(StringUtils.abbreviate(request.project().secrets().mask(json), LONGEST_VALUE));
    }

    DomContent render(Row record) {
        Row head = Row.of(Map.of());
        List<DomContent> lists = new ArrayList<>();
        record.fields().forEach((name, value) -> {
            if (value instanceof List<?> lines
                    && !lines.isEmpty()
                    && lines.stream().allMatch(Map.class::isInstance)) {
                lists.add(lines(name, lines));
            } else {
                head.fields().put(name, value);
            }
        });
        Map<String, @Nullable Object> flat = head.flat();
        DomContent rows = each(flat.entrySet().stream()
                .limit(MOST_FIELDS)
                .map(field -> tr(th(name(field.getKey())), td(value(field.getValue())))));
        return each(table(rows).withClass("fields"), more(flat.size() - MOST_FIELDS), each(lists.stream()));
    }

    private DomContent lines(String name, List<?> all) {
        List<Map<String, @Nullable Object>> lines = all.stream()
                .limit(MOST_LINES)
                .map(line -> Row.of((Map<?, ?>) line).flat())
                .toList();
        DataTable<Integer> table = DataTable.of(
                        request, IntStream.range(0, lines.size()).boxed().toList())
                .count("label.line", index -> index + 1L);
        lines.stream()
                .flatMap(line -> line.keySet().stream())
                .distinct()
                .limit(MOST_FIELDS)
                .forEach(field -> table.named(
                        name(field),
                        "brief",
                        index -> lines.get(index).containsKey(field)
                                ? value(lines.get(index).get(field))
                                : each()));
        return each(h3(name), HtmlWidgets.block("scrolls", table.render()), more(all.size() - MOST_LINES));
    }

    private DomContent more(int count) {
        return count > 0 ? HtmlWidgets.quiet(request.t("label.and-more", HtmlWidgets.count(count))) : each();
    }
}
