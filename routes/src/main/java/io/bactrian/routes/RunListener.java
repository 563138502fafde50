package io.bactrian.routes;

import io.bactrian.ledger.RunCounts;
import io.bactrian.transforms.message.Message;

/** Hears how runs are getting on. */
public interface RunListener {
    /** After each page and each batch. */
    void progress(RunCounts counts);

    /** Something that explains a pause. It holds no secret. */
    void notice(Message words);
}
