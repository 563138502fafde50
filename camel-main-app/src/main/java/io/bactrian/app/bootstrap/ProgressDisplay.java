package io.bactrian.app.bootstrap;

import io.bactrian.ledger.RunCounts;
import io.bactrian.routes.RunListener;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on a terminal; elsewhere a plain line now and then. Few sources tell a total, so it shows no share. */
public final class ProgressDisplay implements RunListener, AutoCloseable {
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(3);
    private static final int BAR_WIDTH = 64;

    private final CommandOutput output;
    private final Message verb;
    private Instant lastLine = Instant.now();
    private @Nullable ProgressBar bar;
    private boolean drawing;

    /** @param verb for what is done to a record */
    public ProgressDisplay(CommandOutput output, Message verb) {
        this.output = output;
        this.verb = verb;
    }

    @Override
    public synchronized void progress(RunCounts counts) {
        if (output.terminal().interactive()) {
            if (bar == null) {
                bar = newBar();
            }
            bar.stepTo(counts.read())
                    .setExtraMessage(output.say(Message.of("cli.dead", counts.delivered(), verb, counts.dead())));
        } else if (Instant.now().isAfter(lastLine.plus(BETWEEN_LINES))) {
            lastLine = Instant.now();
            output.aside(Message.of("cli.so-far", CommonMessages.counts(counts, verb)));
        }
    }

    private synchronized ProgressBar newBar() {
        drawing = true;
        return new ProgressBarBuilder()
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(100)
                .hideEta()
                .setInitialMax(-1)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, BAR_WIDTH))
                .build();
    }

    /** With a carriage return alone, which every Windows console understands too. */
    private synchronized void draw(String line) {
        if (drawing) {
            output.terminal().err().append('\r').append(line).flush();
        }
    }

    @Override
    public synchronized void notice(Message words) {
        draw(" ".repeat(BAR_WIDTH) + "\r");
        output.aside(words);
    }

    /** Takes the bar off the screen for good. */
    public synchronized void clear() {
        draw(" ".repeat(BAR_WIDTH) + "\r");
        drawing = false;
    }

    @Override
    public void close() {
        clear();
        if (bar != null) {
            bar.close();
        }
    }
}
