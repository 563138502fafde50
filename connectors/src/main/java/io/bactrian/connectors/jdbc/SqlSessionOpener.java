package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.JdbcLogin;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** One JDBC connection's settings. Each run opens its own session, and keeps it no longer than it lasts. */
final class SqlSessionOpener {
    private final ConnectionContext context;
    private final JdbcUrl url;
    private final DriverLoader.Choice driver;
    private final Dialect dialect;
    private final Properties given = new Properties();
    private final Properties properties = new Properties();

    SqlSessionOpener(Settings settings, ConnectionContext context) {
        this.context = context;
        this.url = JdbcUrl.of(settings.noteSecrets().require("url"), context);
        this.driver = DriverLoader.choose(url, settings, context.libraries());
        this.dialect = Dialect.of(url.scheme());

        for (String name : List.of("user", "password")) {
            settings.find(name)
                    .filter(value -> !value.source().isEmpty())
                    .ifPresent(value -> given.put(name, value.text()));
        }
        settings.find("properties")
                .ifPresent(more -> more.entries().forEach((name, value) -> given.put(name, value.text())));
        properties.putAll(dialect.driverDefaults(context.timeout()));
        properties.putAll(given);
    }

    ConnectionContext context() {
        return context;
    }

    Dialect dialect() {
        return dialect;
    }

    String address() {
        return url.address();
    }

    Optional<JdbcLogin> postgresLogin() {
        return Optional.of(new JdbcLogin(url.text(), given)).filter(any -> dialect instanceof PostgresDialect);
    }

    SqlSession open() throws SQLException {
        // Some drivers look for their own classes and files through the thread.
        Thread.currentThread().setContextClassLoader(context.libraries());
        SqlSession sql = new SqlSession(dialect.connect(driver, properties), context);
        try {
            dialect.begin(sql);
            return sql;
        } catch (SQLException e) {
            sql.close();
            throw e;
        }
    }

    /** What an error that is no row's fault means for the run. */
    RuntimeException failure(SQLException error) {
        Message words = context.say(SqlErrorClassifier.words(error));
        Optional<Message> cure = dialect.connectionCure(error);
        if (cure.isPresent()) {
            return new FatalFailure(Message.text(words, "; ", cure.get()));
        }
        return switch (dialect.blame(error)) {
            case PASSING -> new TransientFailure(words);
            case LOGIN -> new FatalFailure("sql.check-connection-user-password", words);
            case ROW, LASTING -> new FatalFailure(words);
        };
    }
}
