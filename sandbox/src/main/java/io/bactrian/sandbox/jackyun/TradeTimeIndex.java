package io.bactrian.sandbox.jackyun;

import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Trades in order of one of their times, so that a page starts where the last one ended without a search. */
final class TradeTimeIndex {
    private final Function<Trade, Optional<Instant>> time;
    private final NavigableMap<Place, Trade> trades =
            new TreeMap<>(Comparator.comparingLong(Place::second).thenComparingLong(Place::id));

    record Place(long second, long id) {}

    TradeTimeIndex(Function<Trade, Optional<Instant>> time) {
        this.time = time;
    }

    void add(Trade trade) {
        place(trade).ifPresent(place -> trades.put(place, trade));
    }

    void remove(Trade trade) {
        place(trade).ifPresent(trades::remove);
    }

    Optional<Place> place(Trade trade) {
        return time.apply(trade).map(instant -> new Place(instant.getEpochSecond(), trade.id()));
    }

    Stream<Trade> within(Window window, Optional<Place> after) {
        Place from = after.orElse(new Place(window.start().getEpochSecond(), Long.MIN_VALUE));
        long end = window.end().getEpochSecond();
        // A view's own stream would count all its entries first.
        return Stream.iterate(trades.higherEntry(from), Objects::nonNull, entry -> trades.higherEntry(entry.getKey()))
                .takeWhile(entry -> entry.getKey().second() <= end)
                .map(Map.Entry::getValue);
    }
}
