package io.bactrian.app.console.web;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import j2html.TagCreator;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A table with a row for each item. On a narrow screen each row becomes a block, with the headings beside the values. */
public final class DataTable<T> {
    private record Column<T>(String heading, String css, Function<T, DomContent> cell) {}

    private final ConsoleRequest request;
    private final List<T> items;
    private final List<Column<T>> columns = new ArrayList<>();

    private Function<T, String> rowId = any -> "";

    private DataTable(ConsoleRequest request, List<T> items) {
        this.request = request;
        this.items = items;
    }

    public static <T> DataTable<T> of(ConsoleRequest request, List<T> items) {
        return new DataTable<>(request, items);
    }

    /** In a part that is refreshed, so that a row stays itself when others come. */
    public DataTable<T> keyedBy(Function<T, Object> key) {
        rowId = item -> "row-" + Digests.fingerprint(key.apply(item).toString());
        return this;
    }

    /** With a heading that is no code, such as a field's name. */
    public DataTable<T> named(String heading, String css, Function<T, DomContent> cell) {
        columns.add(new Column<>(heading, css, cell));
        return this;
    }

    /** Its values stay on one line. */
    public DataTable<T> brief(String heading, Function<T, DomContent> cell) {
        return named(request.t(heading), "brief", cell);
    }

    public DataTable<T> text(String heading, Function<T, String> cell) {
        return brief(heading, item -> TagCreator.text(cell.apply(item)));
    }

    /** Its values wrap. */
    public DataTable<T> wide(String heading, Function<T, DomContent> cell) {
        return named(request.t(heading), "wide", cell);
    }

    public DataTable<T> words(String heading, Function<T, Message> cell) {
        return wide(heading, item -> TagCreator.text(request.say(cell.apply(item))));
    }

    public DataTable<T> number(String heading, Function<T, DomContent> cell) {
        return named(request.t(heading), "number", cell);
    }

    public DataTable<T> count(String heading, ToLongFunction<T> cell) {
        return number(
                heading,
                item -> span(HtmlWidgets.count(cell.applyAsLong(item)))
                        .withCondClass(cell.applyAsLong(item) == 0, "quiet"));
    }

    public DataTable<T> actions(Function<T, DomContent> cell) {
        return named("", "actions", cell);
    }

    /** Nothing if there are no items. */
    public DomContent render() {
        return items.isEmpty()
                ? each()
                : table(
                                thead(tr(each(
                                        columns, column -> th(column.heading).withClass(column.css)))),
                                tbody(each(
                                        items,
                                        item -> tr(each(
                                                        columns,
                                                        column -> td(div(column.cell.apply(item)))
                                                                .withClass(column.css)
                                                                .withData("heading", column.heading)))
                                                .withCondId(!rowId.apply(item).isEmpty(), rowId.apply(item)))))
                        .withClass("data");
    }

    public DomContent renderOr(String whenEmpty) {
        return items.isEmpty() ? HtmlWidgets.quiet(request.t(whenEmpty)) : render();
    }
}
