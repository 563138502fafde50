package io.bactrian.routes.read;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A paged API with habits that are drawn from a seed, and the source that a user would write for it. */
final class GeneratedApi {
    enum Style {
        NUMBER,
        OFFSET,
        CURSOR,
        LINK
    }

    enum Total {
        ABSENT,
        ALWAYS,
        FIRST_PAGE_ONLY,
        ZERO_AFTER_THE_FIRST,
        OWN_COUNT
    }

    /** What a page before the first, or past the last, gets. */
    enum Outside {
        EMPTY,
        NEAREST_PAGE,
        HTTP_400,
        HTTP_500,
        ERROR_IN_200
    }

    enum Trouble {
        NONE,
        /** One page comes twice, and no row is left out. */
        REPEATS_A_PAGE,
        /** One call gets an error inside HTTP 200. */
        FAILS_ONCE,
        /** It serves only the first half of the rows. */
        STOPS_SHORT,
        IGNORES_THE_PLACE
    }

    record Reply(int status, Object body) {}

    private final Style style;
    private final Total total;
    private final boolean totalIsSet;
    private final Outside before;
    private final Outside past;
    private final Trouble trouble;
    private final int first;
    private final int rows;
    private final int size;
    private final int cap;
    private final int troubleAt;
    private int calls;

    GeneratedApi(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        style = pick(random, Style.NUMBER, Style.NUMBER, Style.OFFSET, Style.CURSOR, Style.LINK);
        total = pick(random, Total.values());
        totalIsSet = total != Total.ABSENT && random.nextBoolean();
        before = pick(random, Outside.values());
        past = pick(
                random,
                Outside.EMPTY,
                Outside.EMPTY,
                Outside.NEAREST_PAGE,
                totalIsSet && isWhole() ? Outside.HTTP_400 : Outside.EMPTY);
        first = random.nextInt(2);
        size = 2 + random.nextInt(4);
        cap = random.nextBoolean() ? size : 2 + random.nextInt(size - 1);
        rows = random.nextBoolean() ? cap * random.nextInt(5) : random.nextInt(16);
        Trouble drawn = random.nextBoolean() ? Trouble.NONE : pick(random, Trouble.values());
        // Nothing could show these: no total says what is missing, or the total agrees with one short page.
        boolean hidden = (drawn == Trouble.STOPS_SHORT && (!isWhole() || rows < 2))
                || (drawn == Trouble.IGNORES_THE_PLACE && total == Total.OWN_COUNT && totalIsSet && cap < size);
        trouble = hidden ? Trouble.NONE : drawn;
        troubleAt = 1 + random.nextInt(3);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... options) {
        return options[random.nextInt(options.length)];
    }

    private boolean isWhole() {
        return total != Total.ABSENT && total != Total.OWN_COUNT;
    }

    private boolean counts() {
        return style == Style.NUMBER || style == Style.OFFSET;
    }

    int rows() {
        return rows;
    }

    /** Whether its replies show beyond doubt that the read is complete, so that a failure would be a false alarm. */
    boolean mustBeRead() {
        boolean onePage = rows <= cap;
        boolean fullPageRepeats = counts() && past == Outside.NEAREST_PAGE && rows == size && cap == size;
        boolean noPageOne = style == Style.NUMBER && past == Outside.HTTP_400 && first == 0 && onePage;
        return !fullPageRepeats
                && !noPageOne
                && (trouble == Trouble.NONE
                        || trouble == Trouble.FAILS_ONCE
                        || (trouble == Trouble.REPEATS_A_PAGE && !counts()));
    }

    String source() {
        return "{ records: $.data, query: { at: %s, size: '${page.size}' }, paging: { by: %s, size: %d%s%s } }"
                .formatted(
                        style == Style.LINK ? "null" : "'${page." + style.name().toLowerCase(Locale.ROOT) + "}'",
                        style.name().toLowerCase(Locale.ROOT),
                        size,
                        totalIsSet ? ", total: $.total" : "",
                        counts() ? "" : ", next: $.next");
    }

    Reply answer(Map<String, String> query) {
        if (++calls == troubleAt && trouble == Trouble.FAILS_ONCE) {
            return outside(Outside.ERROR_IN_200, 0, 0, 0);
        }
        int length = Math.min(cap, Integer.parseInt(query.getOrDefault("size", "" + size)));
        int at = Integer.parseInt(query.getOrDefault("at", "0"));
        int place = style == Style.NUMBER ? (at - first) * length : at;
        place = trouble == Trouble.IGNORES_THE_PLACE ? 0 : place;
        int shift = trouble == Trouble.REPEATS_A_PAGE && place >= troubleAt * cap ? cap : 0;
        int from = place - shift;
        int served = trouble == Trouble.STOPS_SHORT ? rows / 2 : rows;
        if (from < 0) {
            return outside(before, 0, Math.min(served, length), place);
        }
        if (from >= served && from > 0) {
            return outside(past, Math.max(0, served - 1) / length * length, served, place);
        }
        return page(from, Math.min(served, from + length), place);
    }

    private Reply outside(Outside way, int from, int to, int place) {
        return switch (way) {
            case EMPTY -> page(0, 0, place);
            case NEAREST_PAGE -> page(from, to, Math.max(0, place));
            case HTTP_400 -> new Reply(400, Map.of("message", "no such page"));
            case HTTP_500 -> new Reply(500, Map.of());
            case ERROR_IN_200 -> new Reply(200, Map.of("code", 40001, "data", List.of()));
        };
    }

    private Reply page(int from, int to, int place) {
        Map<String, Object> body = new HashMap<>();
        body.put(
                "data",
                IntStream.range(from, to).mapToObj(id -> Map.of("id", id)).toList());
        if (total == Total.OWN_COUNT) {
            body.put("total", to - from);
        } else if (total == Total.ALWAYS || (isWhole() && place == 0)) {
            body.put("total", rows);
        } else if (total == Total.ZERO_AFTER_THE_FIRST) {
            body.put("total", 0);
        }
        if (!counts() && to > from && to < (trouble == Trouble.STOPS_SHORT ? rows / 2 : rows)) {
            body.put("next", (style == Style.LINK ? "?at=" : "") + (place + to - from));
        }
        return new Reply(200, body);
    }

    @Override
    public String toString() {
        return "%s; %d rows, at most %d a page, from page %d; total %s; before the first %s, past the last %s; %s at %d"
                .formatted(source(), rows, cap, first, total, before, past, trouble, troubleAt);
    }
}
