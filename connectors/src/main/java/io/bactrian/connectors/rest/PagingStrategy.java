package io.bactrian.connectors.rest;

import io.bactrian.connectors.Page;
import io.bactrian.connectors.Page.Fullness;
import io.bactrian.connectors.Page.Stability;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.rest.ReplyRecordsReader.Found;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source's {@code paging}: what a request says of its page, and what a reply says of the next. */
final class PagingStrategy {
    static final SettingsSchema SETTINGS = SettingsSchema.of("size", "first", "total", "next", "more")
            .choice("by", "number", "offset", "cursor", "link", "key", "none")
            .flags("stable");

    static final String NUMBER = "page.number";
    static final String OFFSET = "page.offset";
    static final String SIZE = "page.size";
    static final String CURSOR = "page.cursor";

    private static final int DEFAULT_SIZE = 100;

    enum By {
        NONE,
        NUMBER,
        OFFSET,
        CURSOR,
        LINK,
        KEY
    }

    private final By by;
    private final int size;
    private final boolean sizeKnown;
    private final Optional<Object> first;
    private final boolean stable;
    private final boolean sizePlaced;
    private final boolean declared;
    private final PagingFieldsReader signs;

    PagingStrategy(Settings source, RequestTemplate request, RestClient client) {
        Optional<Settings> paging = source.find("paging").map(given -> SETTINGS.check(given));
        this.by = paging.map(given -> By.valueOf(given.require("by")
                        .oneOf("number", "offset", "cursor", "link", "key", "none")
                        .toUpperCase(Locale.ROOT)))
                .orElse(By.NONE);
        Optional<Settings> givenSize = paging.flatMap(given -> given.find("size"));
        this.size = givenSize.map(given -> given.integer(1, 1_000_000)).orElse(DEFAULT_SIZE);
        this.sizePlaced = request.usesVariable(SIZE);
        this.sizeKnown = givenSize.isPresent() || sizePlaced;
        this.first = paging.flatMap(given -> given.find("first"))
                .map(given -> counts() ? given.integer(0, 1) : given.literal());
        this.stable = paging.isPresent() && paging.get().flag("stable", false);
        this.declared = paging.isPresent();
        this.signs = new PagingFieldsReader(source, by, client);
        checkPlaced(source, request);
    }

    private boolean counts() {
        return by == By.NUMBER || by == By.OFFSET;
    }

    /** A request that does not say which page it wants gets the first for ever. */
    private void checkPlaced(Settings source, RequestTemplate request) {
        Optional<String> needed = switch (by) {
            case NUMBER -> Optional.of(NUMBER);
            case OFFSET -> Optional.of(OFFSET);
            case CURSOR, KEY -> Optional.of(CURSOR);
            case NONE, LINK -> Optional.empty();
        };
        if (needed.filter(variable -> !request.usesVariable(variable)).isPresent()) {
            throw source.require("paging").error("rest.needs-somewhere-request-such", needed.get());
        }
        Stream.of("query", "body", "form")
                .flatMap(part -> source.find(part).filter(Settings::isMapping).stream())
                .flatMap(part -> part.entries().values().stream())
                .filter(value -> !value.isMapping() && !value.isList())
                .forEach(PagingStrategy::refuseMixUp);
        if (by == By.NONE && Stream.of(NUMBER, OFFSET, CURSOR, SIZE).anyMatch(request::usesVariable)) {
            throw source.error("rest.uses-page-needs-paging");
        }
    }

    /** Asked for page 100 in place of page 2, an API has no more rows, and the read would look complete. */
    private static void refuseMixUp(Settings value) {
        if (value.source().equals("${" + OFFSET + "}") && value.name().matches("(?i)page_?(no|num|number|index)?")) {
            throw value.error("rest.looks-like-page-number");
        }
    }

    Map<String, @Nullable Object> variables(PageCursor cursor) {
        Map<String, @Nullable Object> variables = new HashMap<>();
        variables.put(NUMBER, start(By.NUMBER, PagingProgress.of(cursor).fromZero() ? 0 : 1) + cursor.pagesRead());
        variables.put(OFFSET, start(By.OFFSET, 0) + cursor.rowsRead());
        variables.put(SIZE, size);
        variables.put(CURSOR, cursor.token().or(() -> first).orElse(null));
        return variables;
    }

    private long start(By kind, int standard) {
        return by == kind && first.isPresent() ? Values.number(first.get()).longValue() : standard;
    }

    Optional<String> link(PageCursor cursor) {
        return cursor.token().filter(any -> by == By.LINK).map(Values::text);
    }

    boolean isDeclared() {
        return declared;
    }

    boolean mayCountFromZero() {
        return by == By.NUMBER && first.isEmpty();
    }

    boolean hasTotalIn(Found found) {
        return total(found, Optional.of(new MorePagesDetector(found)), PageCursor.FIRST.after(0, Optional.empty()))
                .isPresent();
    }

    /** Whether the total says that there is no such page. */
    boolean isPastTotal(PageCursor cursor) {
        return counts()
                && signs.hasTotal()
                && !signs.hasMore()
                && cursor.pagesRead() > 0
                && PagingProgress.of(cursor).total().equals(OptionalLong.of(cursor.rowsRead()));
    }

    boolean followsOneFullPage(PageCursor cursor) {
        return cursor.pagesRead() == 1 && isFull(cursor.rowsRead());
    }

    private boolean isFull(long rows) {
        return sizeKnown && rows >= size;
    }

    /** Whether the second page is the first again, and nothing in the reply says if that is all. */
    boolean mayBeIgnored(Page page, PageCursor cursor) {
        return counts()
                && sizePlaced
                && !signs.hasMore()
                && cursor.pagesRead() == 1
                && page.total().isEmpty()
                && page.rows().size() > 1
                && page.rows().hashCode() == PagingProgress.of(cursor).firstRows();
    }

    /** In place of a page past the total that the API does not have. One short page cannot have shifted. */
    Page none(PageCursor cursor) {
        boolean mayHaveShifted = cursor.pagesRead() > 1 || followsOneFullPage(cursor);
        return Page.of(List.of(), Optional.empty(), mayHaveShifted ? stability(cursor) : Stability.STEADY);
    }

    private Stability stability(PageCursor cursor) {
        return counts() && cursor.pagesRead() > 0 && !stable ? Stability.SHIFTING : Stability.STEADY;
    }

    /** Only a page that is known to be short can be believed when it comes again in answer to the next request. */
    private Fullness fill(List<Row> rows) {
        return counts() && sizeKnown && rows.size() < size ? Fullness.SHORT : Fullness.FULL;
    }

    private boolean isStuck(List<Row> rows, PageCursor cursor, Optional<PageCursor> next) {
        return signs.keyMayRepeat()
                && rows.size() > 1
                && isAsLongAsTheOthers(rows, cursor)
                && next.filter(after -> after.token().equals(cursor.token())).isPresent();
    }

    Page page(Found found, PageCursor cursor) {
        List<Row> rows = found.rows();
        Optional<Boolean> more = signs.more(found.reply());
        boolean needsHints = more.isEmpty() && !(declared && by == By.NONE);
        Optional<MorePagesDetector> hints = needsHints ? Optional.of(new MorePagesDetector(found)) : Optional.empty();
        OptionalLong total = total(found, hints, cursor);
        PagingProgress before = PagingProgress.of(cursor);
        PagingProgress progress = new PagingProgress(
                before.fromZero(), total, cursor.pagesRead() == 0 && counts() ? rows.hashCode() : before.firstRows());
        OptionalLong declaredTotal = signs.hasTotal() ? total : OptionalLong.empty();
        Optional<PageCursor> next = more.orElse(true)
                ? next(found, cursor.withNotes(progress), declaredTotal, more.isPresent())
                : Optional.empty();
        boolean totalIsWhole = declaredTotal.orElse(0) > rows.size();
        boolean hinted = !totalIsWhole && hints.isPresent() && hintsAtMore(hints.get(), rows, cursor, next.isEmpty());
        Fullness fullness = more.orElse(hinted || isStuck(rows, cursor, next)) ? Fullness.MORE_PROMISED : fill(rows);
        boolean mayCountOnlyThisPage = total.equals(OptionalLong.of(rows.size())) && isFull(rows.size());
        OptionalLong trustedTotal = mayCountOnlyThisPage ? OptionalLong.empty() : total;
        Optional<Instant> sourceTime = found.reply().serverTime();
        return new Page(rows, next, stability(cursor), fullness, trustedTotal, sourceTime, Set.of());
    }

    /** A later page may have none, or 0 in its place. */
    private OptionalLong total(Found found, Optional<MorePagesDetector> hints, PageCursor cursor) {
        int rows = found.rows().size();
        OptionalLong stated = signs.hasTotal()
                ? signs.total(found.reply(), cursor.pagesRead() == 0 && rows > 0)
                : hints.map(MorePagesDetector::total).orElse(OptionalLong.empty());
        int least = signs.hasTotal() ? Math.max(1, rows) : rows + 1;
        return stated.orElse(0) >= least ? stated : PagingProgress.of(cursor).total();
    }

    private static boolean hintsAtMore(MorePagesDetector hints, List<Row> rows, PageCursor cursor, boolean isLast) {
        return hints.promiseMore(cursor.pagesRead() + 1)
                || (isLast && hints.total().orElse(0) > cursor.rowsRead() + rows.size())
                || (isLast && cursor.pagesRead() == 0 && hints.pointToANextPage());
    }

    private static boolean isAsLongAsTheOthers(List<Row> rows, PageCursor cursor) {
        return (long) rows.size() * cursor.pagesRead() >= cursor.rowsRead();
    }

    /**
     * A short page is not the end, since a server may send fewer rows than were asked for. Nor is a full page that reaches
     * the total, which may count only that page. A short page that reaches the total is.
     */
    private Optional<PageCursor> next(Found found, PageCursor cursor, OptionalLong total, boolean promised) {
        List<Row> rows = found.rows();
        PageCursor counted = cursor.after(rows.size(), Optional.empty());
        boolean owed = promised || total.orElse(-1) != counted.rowsRead() || isAsLongAsTheOthers(rows, cursor);
        boolean belowTotal = Math.max(counted.rowsRead(), (long) counted.pagesRead() * size) < total.orElse(0);
        return switch (by) {
            case NONE -> Optional.empty();
            case NUMBER -> Optional.of(counted).filter(any -> owed && (promised || !rows.isEmpty() || belowTotal));
            case OFFSET -> Optional.of(counted).filter(any -> owed && !rows.isEmpty());
            case CURSOR, LINK, KEY ->
                signs.token(found.reply(), rows, cursor.pagesRead() == 0 && first.isEmpty())
                        .filter(token -> !rows.isEmpty() || !cursor.token().equals(Optional.of(token)))
                        .map(token -> cursor.after(rows.size(), Optional.of(token)));
        };
    }
}
