package io.bactrian.routes.service;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.NodeLease;
import io.bactrian.transforms.message.Message;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.direct.DirectConsumerNotAvailableException;
import org.apache.camel.component.file.FileComponent;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.spi.PollingConsumerPollStrategy;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a route reads a folder. Nodes take turns at looking, so each may have a folder of its own, or all may share one. A file that
 * the route fails on is set aside.
 */
final class SharedFolderPollStrategy implements PollingConsumerPollStrategy {
    private static final Logger LOG = LoggerFactory.getLogger(SharedFolderPollStrategy.class);
    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(10);
    private static final String PARKED = ".error";

    /** No file's fault. */
    private static final List<Class<? extends Exception>> OUTAGES = List.of(
            LedgerException.class,
            TransientFailure.class,
            SocketException.class,
            InterruptedIOException.class,
            UnknownHostException.class,
            FileSystemException.class,
            GenericFileOperationFailedException.class,
            SQLTransientException.class,
            SQLRecoverableException.class,
            RejectedExecutionException.class,
            DirectConsumerNotAvailableException.class);

    private final ServiceContext service;
    private final String owner;
    private final FileEndpoint folder;
    private final NodeLease lease;
    private volatile Instant noLookBefore = Instant.EPOCH;
    private volatile Message lastWords = Message.NONE;

    /** By default Camel takes a file that is still being written, and takes files in no order. */
    SharedFolderPollStrategy(ServiceContext service, String owner, FileEndpoint folder, NodeLease lease) {
        this.service = service;
        this.owner = owner;
        this.folder = folder;
        this.lease = lease;
        folder.setPollStrategy(this);
        if (!folder.getEndpointUri().contains("readLock=")) {
            folder.setReadLock("changed");
            folder.setReadLockMarkerFile(false);
            folder.setReadLockCheckInterval(250);
            folder.setReadLockMinAge(1000);
            folder.setReadLockMinLength(0);
        }
        if (folder.getSortBy() == null && folder.getSorter() == null) {
            folder.setSorter(Comparator.<GenericFile<File>>comparingLong(GenericFile::getLastModified)
                    .thenComparing(GenericFile::getFileName));
        }
    }

    @Override
    public boolean begin(Consumer consumer, Endpoint endpoint) {
        return Instant.now().isAfter(noLookBefore) && lease.hold();
    }

    @Override
    public void commit(Consumer consumer, Endpoint endpoint, int polled) {
        lease.release();
    }

    @Override
    public boolean rollback(Consumer consumer, Endpoint endpoint, int retries, Exception cause) {
        lease.release();
        return false;
    }

    /** Unless the route has its own place for such files, Camel would take this one again at its next look. */
    void failed(Exchange exchange) {
        if (folder.getMoveFailed() != null
                || !(exchange.getProperty(FileComponent.FILE_EXCHANGE_FILE) instanceof GenericFile<?> taken)) {
            return;
        }
        Path file = Path.of(taken.getAbsoluteFilePath());
        Throwable failure = requireNonNull(exchange.getException());
        String reason = StringUtils.abbreviate(
                String.valueOf(ExceptionUtils.getRootCause(failure).getMessage()), 300);
        Optional<Path> parked = folder.isNoop() || isOutage(failure) ? Optional.empty() : park(file);
        if (parked.isEmpty()) {
            noLookBefore = Instant.now().plus(AFTER_A_FAILURE);
        }
        Message fate = parked.isPresent()
                ? Message.of("service.file-failed-now-mend", parked.get())
                : Message.of("service.file-failed-will-tried", file);
        Message words = service.project().secrets().mask(Message.text(Message.text(fate, " "), reason));
        if (!words.equals(lastWords)) {
            lastWords = words;
            service.listener().notice(Message.text(owner, ": ", words));
            service.alerts().fileFailed(owner, words);
        }
    }

    private static boolean isOutage(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .anyMatch(cause -> OUTAGES.stream().anyMatch(kind -> kind.isInstance(cause))
                        || (cause instanceof HttpOperationFailedException http
                                && (http.getStatusCode() >= 500 || http.getStatusCode() == 429)));
    }

    private Optional<Path> park(Path file) {
        try {
            Path parked = Files.createDirectories(folder.getFile().toPath().resolve(PARKED))
                    .resolve(file.getFileName());
            if (Files.exists(parked)) {
                parked = parked.resolveSibling(System.currentTimeMillis() + "-" + file.getFileName());
            }
            return Optional.of(Files.move(file, parked));
        } catch (IOException e) {
            LOG.warn("{} could not be moved", file, e);
            return Optional.empty();
        }
    }
}
