package io.bactrian.connectors.endpoint;

import com.fasterxml.jackson.core.JacksonException;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.ExchangeTimedOutException;
import org.apache.camel.FailedToCreateProducerException;
import org.apache.camel.ValidationException;
import org.apache.camel.component.direct.DirectConsumerNotAvailableException;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.support.processor.PredicateValidationException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why a user's route did not finish with a record. */
record RouteFailure(Throwable failure) {
    private static final Set<Integer> REFUSING_STATUSES = Set.of(400, 404, 409, 422);

    /** Also where the route has handled its failure, since the rest of its steps were then left out. */
    static Optional<RouteFailure> of(Exchange done) {
        Throwable failure = done.getException();
        if (failure == null && Boolean.TRUE.equals(done.getExchangeExtension().getErrorHandlerHandled())) {
            failure = done.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class);
        }
        if (failure == null && (done.isRollbackOnly() || done.isRollbackOnlyLast())) {
            failure = new RecordException("endpoint.rolled-back");
        }
        return Optional.ofNullable(failure).map(RouteFailure::new);
    }

    /** Without the exchange's id, so that letters of one cause read alike. */
    Message words() {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        if (cause instanceof PredicateValidationException invalid) {
            return Message.of("endpoint.fails-validate", invalid.getPredicate());
        }
        if (cause instanceof MessageException own) {
            return own.message();
        }
        String text = Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
        return Message.text(text.replaceFirst("\\.? Exchange\\[[^]]*]$", ""));
    }

    boolean refusesRecord() {
        return isAny(ValidationException.class, IllegalArgumentException.class, RecordException.class);
    }

    boolean reachedNobody() {
        return isAny(
                ConnectException.class,
                UnknownHostException.class,
                DirectConsumerNotAvailableException.class,
                FailedToCreateProducerException.class);
    }

    /** Whether a system that the route calls is in trouble. */
    boolean isOutage() {
        boolean overloaded =
                isAny(TimeoutException.class, ExchangeTimedOutException.class, RejectedExecutionException.class);
        return reachedNobody()
                || overloaded
                || isAny(TransientFailure.class, FatalFailure.class, SQLException.class)
                || (isAny(IOException.class) && !isAny(JacksonException.class))
                || ExceptionUtils.stream(failure)
                        .anyMatch(cause -> cause instanceof HttpOperationFailedException http
                                && !REFUSING_STATUSES.contains(http.getStatusCode()));
    }

    private boolean isAny(Class<?>... kinds) {
        return ExceptionUtils.stream(failure)
                .anyMatch(cause -> Stream.of(kinds).anyMatch(kind -> kind.isInstance(cause)));
    }
}
