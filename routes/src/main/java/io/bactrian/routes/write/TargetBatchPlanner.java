package io.bactrian.routes.write;

import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.TargetContext;
import java.util.List;

/** One target's share of a run: compares its records, queues those that are to be sent, and cuts them into batches. */
public final class TargetBatchPlanner {
    private final TargetContext context;
    private final WriteQueue queue;
    private final RecordCompleter completer;
    private final ChangeDetector detector;
    private final OutcomeHandler outcomes;

    public TargetBatchPlanner(TargetContext context) {
        this.context = context;
        this.queue = new WriteQueue(context);
        this.completer = new RecordCompleter(context);
        ContentKeeper content = new ContentKeeper(context);
        this.detector = new ChangeDetector(context, queue, completer, content);
        this.outcomes = new OutcomeHandler(context, completer, content);
    }

    public TargetContext context() {
        return context;
    }

    public boolean hasOtherResult(PendingWrite write) {
        return queue.hasOtherResult(write);
    }

    public void compare(List<PendingWrite> page) {
        detector.compare(page);
    }

    public List<Rejection> takeRejections() {
        return queue.takeRejections();
    }

    /** @param all whether to send batches that are not full */
    public List<List<WriteBatch>> takePartitions(boolean all) {
        return queue.takePartitions(all).stream()
                .map(batches -> batches.stream()
                        .map(batch -> new WriteBatch(context, outcomes, batch))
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
