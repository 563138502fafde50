package io.bactrian.routes.read;

import io.bactrian.connectors.Window;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Row;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps the records of a span's very end out of it, since many APIs include both ends. In a window of whole days, an order
 * of midnight would make a group of one before its day had been read. In a period, it would be in two totals.
 */
public final class WindowEndFilter {
    /** A target that totals one period, and so must not be given what the next period has. */
    public interface Period {
        boolean leavesOutItsEnd();
    }

    private final SourceKeyReader source;
    private final boolean ofEachWindow;
    private final Optional<Window> period;
    private Instant end = Instant.MIN;
    private Set<String> keys = Set.of();

    WindowEndFilter(Scenario scenario, SourceKeyReader source, Window span) {
        boolean sendsEnd = scenario.input().sendsEndAsItIs();
        this.source = source;
        this.ofEachWindow = sendsEnd
                && !scenario.groups().isEmpty()
                && scenario.input().window().wholeDays();
        this.period = Optional.of(span)
                .filter(any -> sendsEnd
                        && scenario.outputs().get(0).target() instanceof Period target
                        && target.leavesOutItsEnd());
    }

    /** What the source gives for the first second after the span, it will give for the next span too. */
    void measure(Window window) {
        (ofEachWindow ? Optional.of(window) : period)
                .filter(span -> !span.end().equals(end))
                .ifPresent(span -> {
                    Set<String> next = new HashSet<>();
                    source.forEachRow(secondFrom(span.end()), row -> next.add(identity(row)));
                    if (!next.isEmpty()) {
                        // A source that pays no heed to the window gives the same for any second.
                        source.forEachRow(secondFrom(span.start()), row -> next.remove(identity(row)));
                    }
                    keys = next;
                    end = span.end();
                });
    }

    private String identity(Row row) {
        return source.of(row).orElseGet(() -> SourceRecord.fresh(row).digest());
    }

    private static Window secondFrom(Instant time) {
        return new Window(time, time.plusSeconds(1));
    }

    boolean has(Row row) {
        return !keys.isEmpty() && keys.contains(identity(row));
    }
}
