package io.bactrian.sandbox.wire;

import io.bactrian.sandbox.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The faults that await calls, by a key such as a page or an operation. */
public final class FaultPlan<K> {
    private final List<Rule<K>> rules = new ArrayList<>();
    private final List<K> served = new ArrayList<>();

    /** Each rule counts its skips from now. When two are due, the older goes first and the other waits. */
    public synchronized void add(K key, int skip, int times, Fault fault) {
        rules.add(new Rule<>(key, skip, times, fault));
    }

    public synchronized void clear() {
        rules.clear();
    }

    /** The key of every call so far, in order of arrival, faulted ones too. */
    public synchronized List<K> served() {
        return List.copyOf(served);
    }

    /** Serves a call under the fault that is due, if any. An empty result means: hang up. */
    public Optional<Reply> serve(K key, Supplier<Reply> process) throws InterruptedException {
        Fault fault = take(key);
        if (fault instanceof Fault.HttpStatus status) {
            return Optional.of(new Reply(status.status(), status.headers(), ""));
        }
        if (fault instanceof Fault.Body body) {
            return Optional.of(Reply.text(body.status(), body.text()));
        }
        if (fault instanceof Fault.DropRequest) {
            return Optional.empty();
        }
        if (fault instanceof Fault.LandLate late) {
            Thread.sleep(late.delay().toMillis());
        } else if (fault instanceof Fault.Before before) {
            before.action().run();
        }
        Reply reply = process.get();
        if (fault instanceof Fault.LateReply late) {
            Thread.sleep(late.delay().toMillis());
        } else if (fault instanceof Fault.After after) {
            after.action().run();
        }
        return fault instanceof Fault.DropReply ? Optional.empty() : Optional.of(reply);
    }

    private synchronized @Nullable Fault take(K key) {
        served.add(key);
        Fault due = null;
        for (Rule<K> rule : rules) {
            if (!rule.key.equals(key)) {
                continue;
            }
            if (rule.skip > 0) {
                rule.skip--;
            } else if (due == null && rule.times > 0) {
                rule.times--;
                due = rule.fault;
            }
        }
        return due;
    }

    private static final class Rule<K> {
        private final K key;
        private final Fault fault;
        private int skip;
        private int times;

        Rule(K key, int skip, int times, Fault fault) {
            this.key = key;
            this.skip = skip;
            this.times = times;
            this.fault = fault;
        }
    }
}
