package io.bactrian.routes;

import io.bactrian.ledger.Counts;
import io.bactrian.transforms.message.Message;

/** Hears how runs are getting on. */
public interface Observer {
    /** After each page and each batch. */
    void progress(Counts counts);

    /** Something that explains a pause. It holds no secret. */
    void notice(Message words);
}
