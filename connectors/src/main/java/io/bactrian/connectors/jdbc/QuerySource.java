package io.bactrian.connectors.jdbc;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Cursor;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Grammar;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.Selection;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Window;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.Scope;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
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
    static final Section SETTINGS = Grammar.SOURCE.needs("query");

    private final Database database;
    private final QueryText query;
    private @Nullable Spool spool;
    private Optional<Instant> clock = Optional.empty();

    QuerySource(Database database, Settings settings) {
        SETTINGS.check(settings);
        this.database = database;
        this.query = new QueryText(settings.require("query"), database.site().zone());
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
    public Page read(Selection selection, Cursor cursor) {
        try {
            Spool rows = cursor.pagesRead() == 0 ? execute(selection) : requireNonNull(spool);
            List<Row> page = rows.page(cursor.pagesRead());
            Optional<Cursor> next = Optional.of(cursor.after(page.size(), Optional.empty()))
                    .filter(after -> after.pagesRead() < rows.pages());
            return new Page(page, next, Page.Footing.SNAPSHOT, Page.Fill.SHORT, OptionalLong.empty(), clock, Set.of());
        } catch (SQLException e) {
            throw database.failure(e);
        } catch (IOException | UncheckedIOException e) {
            throw new FatalFailure(database.site().say(Message.of("sql.query-rows-cannot-kept", Message.from(e))));
        } catch (RuntimeException e) {
            throw database.dialect()
                    .queryCure(e)
                    .<RuntimeException>map(
                            cure -> new FatalFailure(database.site().say(cure)))
                    .orElse(e);
        } catch (Exception e) {
            throw new IllegalStateException("camel-jdbc failed", e);
        }
    }

    private Spool execute(Selection selection) throws Exception {
        release();
        Spool rows = new Spool();
        spool = rows;
        database.site().pace().awaitTurn();
        Dialect dialect = database.dialect();
        try (Sql sql = database.open()) {
            Optional<String> now = dialect.clock();
            clock = now.isPresent()
                    ? Optional.of(Instant.ofEpochSecond(
                            Long.parseLong(sql.texts(now.get(), 1).get(0))))
                    : Optional.empty();
            dialect.beginQuery(sql);
            Window window =
                    incremental() ? dialect.boundsFor(sql, selection.window(), query.words()) : selection.window();
            Selection bounded = new Selection(window, selection.scheduled(), selection.limit());
            SpoolingProducer.run(
                    database,
                    sql,
                    query.bind(Scope.of(bounded.variables(database.site().zone())), dialect),
                    rows,
                    selection.limit());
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
