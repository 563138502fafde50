package io.bactrian.app.console.web;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.bactrian.transforms.settings.ConfigException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;

/** A failure, as the console tells it. */
public final class FailureTranslator {
    private FailureTranslator() {}

    public static Message words(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return words(failure.getCause());
        }
        if (failure instanceof CancellationException) {
            return Message.of("delivery.stopped-before-end");
        }
        return failure instanceof MessageException known
                ? known.message()
                : Message.of("label.something-unexpected-went-wrong");
    }

    public static int status(Throwable failure) {
        if (failure instanceof FieldException) {
            return 422;
        }
        if (failure instanceof ConfigException || failure instanceof RecordException) {
            return 400;
        }
        return failure instanceof MessageException ? 503 : 500;
    }
}
