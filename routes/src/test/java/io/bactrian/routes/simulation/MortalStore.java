package io.bactrian.routes.simulation;

import io.bactrian.ledger.LedgerDatabase;
import io.bactrian.ledger.LedgerStore;
import io.bactrian.transforms.message.Message;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** The real embedded ledger, with a moment to crash in before and after each commit. */
record MortalStore(LedgerStore real, Consumer<String> moment) implements LedgerStore {
    private interface Around {
        Object call(Method method, Callable<Object> proceed) throws Exception;
    }

    private static <T> T wrap(Class<T> type, T target, Around around) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return around.call(method, () -> method.invoke(target, arguments));
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    /** No power is cut here, so nothing waits for the disk. */
    @Override
    public DataSource connections() {
        return wrap(DataSource.class, real.connections(), (any, open) -> {
            java.sql.Connection connection = (java.sql.Connection) open.call();
            try (Statement statement = connection.createStatement()) {
                statement.execute("pragma synchronous = off");
            }
            return wrap(
                    java.sql.Connection.class,
                    connection,
                    (method, proceed) -> method.getName().equals("commit") ? commit(proceed) : proceed.call());
        });
    }

    private Object commit(Callable<Object> proceed) throws Exception {
        moment.accept("before a commit");
        Object nothing = proceed.call();
        moment.accept("after a commit");
        return nothing;
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public void prepare(LedgerDatabase database) {
        real.prepare(database);
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        return real.tryLock(name);
    }

    @Override
    public Optional<Lock> tryServiceLock(boolean alone) {
        return real.tryServiceLock(alone);
    }

    @Override
    public Optional<Message> cure(Throwable failure) {
        return real.cure(failure);
    }

    @Override
    public void copyTo(LedgerDatabase database, Path file) {
        real.copyTo(database, file);
    }

    @Override
    public void close() {
        real.close();
    }
}
