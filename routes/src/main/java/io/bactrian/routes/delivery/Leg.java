package io.bactrian.routes.delivery;

import java.util.List;

/** One target's share of a run: compares its records, queues those that are to be sent, and cuts them into batches. */
public final class Leg {
    private final Desk desk;
    private final WriteQueue queue;
    private final RecordCompleter completer;
    private final ChangeDetector detector;
    private final Settlement outcomes;

    public Leg(Desk desk) {
        this.desk = desk;
        this.queue = new WriteQueue(desk);
        this.completer = new RecordCompleter(desk);
        this.detector = new ChangeDetector(desk, queue, completer);
        this.outcomes = new Settlement(desk, completer);
    }

    public Desk desk() {
        return desk;
    }

    public boolean hasOtherResult(Parcel parcel) {
        return queue.hasOtherResult(parcel);
    }

    public void compare(List<Parcel> page) {
        detector.compare(page);
    }

    public List<Rejection> takeRejections() {
        return queue.takeRejections();
    }

    /** @param all whether to send batches that are not full */
    public List<List<Batch>> takePartitions(boolean all) {
        return queue.takePartitions(all).stream()
                .map(batches -> batches.stream()
                        .map(batch -> new Batch(desk, outcomes, batch))
                        .toList())
                .toList();
    }

    public List<AcceptedRecord> takeAccepted() {
        return completer.takeAccepted();
    }

    /** The target keys of the first few. */
    public List<String> someWithdrawn() {
        return completer.someWithdrawn();
    }
}
