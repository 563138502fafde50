package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.title;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.HourlyCounts;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records by the hour, as bars. */
record HourlyChart(ConsoleRequest request, Instant start, List<HourlyCounts.HourlyCount> hourlyCounts) {
    private static final int HOURS = 48;
    private static final int BAR = 24;
    private static final int HEIGHT = 100;
    private static final int LEFT = 80;

    static HourlyChart recent(ConsoleRequest request) {
        Instant start = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(HOURS - 1));
        return new HourlyChart(request, start, request.ledger().hourlyCounts().since(start));
    }

    HourlyChart of(String scenario) {
        Stream<HourlyCounts.HourlyCount> own =
                hourlyCounts.stream().filter(row -> row.scenario().equals(scenario));
        return new HourlyChart(request, start, own.toList());
    }

    private Instant hour(int index) {
        return start.plus(Duration.ofHours(index));
    }

    private long sum(int index, ToLongFunction<HourlyCounts.HourlyCount> count) {
        return hourlyCounts.stream()
                .filter(row -> row.hour().equals(hour(index)))
                .mapToLong(count)
                .sum();
    }

    private long highest() {
        return IntStream.range(0, HOURS)
                .mapToLong(index -> sum(index, row -> row.delivered() + row.dead()))
                .max()
                .orElseThrow();
    }

    DomContent large() {
        long highest = highest();
        return highest == 0
                ? HtmlWidgets.quiet(request.t("label.no-record-delivered-parked"))
                : tag("svg")
                        .attr("viewBox", -LEFT + " -8 " + (HOURS * BAR + LEFT) + " " + (HEIGHT + 28))
                        .attr("role", "img")
                        .withClass("chart")
                        .with(
                                tag("path").attr("d", "M0 0H" + HOURS * BAR + "M0 " + HEIGHT + "H" + HOURS * BAR),
                                words(-8, 4, HtmlWidgets.count(highest)).attr("text-anchor", "end"),
                                words(-8, HEIGHT + 4, "0").attr("text-anchor", "end"),
                                each(IntStream.iterate(HOURS - 5, index -> index >= 0, index -> index - 6)
                                        .mapToObj(index ->
                                                words(index * BAR, HEIGHT + 16, request.shortly(hour(index))))),
                                bars(highest));
    }

    DomContent small() {
        return tag("svg")
                .attr("viewBox", "0 0 " + HOURS * BAR + " " + HEIGHT)
                .attr("preserveAspectRatio", "none")
                .attr("aria-hidden", "true")
                .withClass("spark")
                .with(bars(highest()));
    }

    private static ContainerTag<?> words(int x, int y, String text) {
        return tag("text").attr("x", x).attr("y", y).withText(text);
    }

    /** One dead letter among a million must still show. */
    private DomContent bars(long highest) {
        return each(IntStream.range(0, HOURS)
                .filter(index -> sum(index, row -> row.delivered() + row.dead()) > 0)
                .mapToObj(index -> {
                    long delivered = sum(index, HourlyCounts.HourlyCount::delivered);
                    long dead = sum(index, HourlyCounts.HourlyCount::dead);
                    long good = delivered == 0 ? 0 : Math.max(2, HEIGHT * delivered / highest);
                    long bad = dead == 0 ? 0 : Math.max(2, HEIGHT * dead / highest);
                    String counts =
                            request.t("label.delivered-dead", HtmlWidgets.count(delivered), HtmlWidgets.count(dead));
                    DomContent tooltip = title(request.when(hour(index)) + ": " + counts);
                    return tag("g").with(tooltip, bar(index, good, good, "good"), bar(index, good + bad, bad, "bad"));
                }));
    }

    private static DomContent bar(int index, long top, long height, String tone) {
        return tag("rect")
                .attr("x", index * BAR + 2)
                .attr("y", HEIGHT - top)
                .attr("width", BAR - 4)
                .attr("height", height)
                .withClass(tone);
    }
}
