package io.bactrian.connectors.jdbc;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Window;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A scenario's {@code source} on a JDBC connection. */
final class QuerySource implements Source {
    static final SettingsSchema SETTINGS = ConfigSchema.SOURCE.needs("query");

    private final SqlSessionOpener database;
    private final ParameterizedQuery query;
    private @Nullable TemporaryRowFile spool;
    private Optional<Instant> clock = Optional.empty();

    QuerySource(SqlSessionOpener database, Settings settings) {
        SETTINGS.check(settings);
        this.database = database;
        this.query = new ParameterizedQuery(
                settings.require("query"), database.context().zone());
    }

    @Override
    public boolean hasColumns() {
        return true;
    }

    @Override
    public String address() {
        return database.address();
    }

    @Override
    public boolean uses(String variable) {
        return query.usesVariable(variable);
    }

    @Override
    public Page read(ReadRequest selection, PageCursor cursor) {
        try {
            TemporaryRowFile rows = cursor.pagesRead() == 0 ? execute(selection) : requireNonNull(spool);
            List<Row> page = rows.page(cursor.pagesRead());
            Optional<PageCursor> next = Optional.of(cursor.after(page.size(), Optional.empty()))
                    .filter(after -> after.pagesRead() < rows.pages());
            return new Page(
                    page, next, Page.Stability.SNAPSHOT, Page.Fullness.SHORT, OptionalLong.empty(), clock, Set.of());
        } catch (SQLException e) {
            throw database.failure(e);
        } catch (IOException | UncheckedIOException e) {
            throw new FatalFailure(database.context().say("sql.query-rows-cannot-kept", Message.from(e)));
        } catch (RuntimeException e) {
            Message cure = database.dialect().queryCure(e).orElseThrow(() -> e);
            throw new FatalFailure(database.context().say(cure));
        } catch (Exception e) {
            throw new IllegalStateException("camel-jdbc failed", e);
        }
    }

    private TemporaryRowFile execute(ReadRequest selection) throws Exception {
        release();
        TemporaryRowFile rows = new TemporaryRowFile();
        spool = rows;
        database.context().rateLimiter().awaitTurn();
        Dialect dialect = database.dialect();
        try (SqlSession sql = database.open()) {
            Optional<String> now = dialect.clock();
            clock = now.isPresent()
                    ? Optional.of(Instant.ofEpochSecond(Long.parseLong(sql.firstText(now.get()))))
                    : Optional.empty();
            dialect.beginQuery(sql);
            Window window =
                    incremental() ? dialect.boundsFor(sql, selection.window(), query.words()) : selection.window();
            ReadRequest bounded = new ReadRequest(window, selection.scheduled(), selection.limit());
            EvaluationScope scope =
                    EvaluationScope.of(bounded.variables(database.context().zone()));
            QueryToFileProducer.run(database, sql, query.bind(scope, dialect), rows, selection.limit());
        }
        return rows;
    }

    @Override
    public void release() {
        try {
            if (spool != null) {
                spool.close();
            }
            spool = null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
