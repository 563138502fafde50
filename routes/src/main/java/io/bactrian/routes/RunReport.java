package io.bactrian.routes;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.UnresolvedTargetProblems;
import io.bactrian.transforms.message.Message;
import java.util.List;

/**
 * How a run ended.
 *
 * @param misconfigured whether it failed because a file does not suit what it found, as when a column is missing
 * @param someParked the first few of its dead letters
 * @param someWithdrawn the first few target keys of delivered records that a filter now drops
 */
public record RunReport(
        RunSummary summary,
        boolean misconfigured,
        List<DeadLetter> someParked,
        List<String> someWithdrawn,
        Message withdrawal,
        List<String> fieldsNeverFound,
        List<Message> remarks,
        UnresolvedTargetProblems outstanding) {}
