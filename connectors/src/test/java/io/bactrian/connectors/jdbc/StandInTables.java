package io.bactrian.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Fixtures;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TargetSession;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writes records through the real table target, with {@link H2StandIn} in the place of a server. */
abstract class StandInTables {
    abstract String scheme();

    SqlSessionOpener database() {
        return new SqlSessionOpener(
                Fixtures.yaml(
                        "{ url: 'jdbc:%s://stand-in', driver: %s }".formatted(scheme(), H2StandIn.class.getName())),
                ConnectionContext.standalone("erp", Duration.ofSeconds(5), null));
    }

    /** For each record, "written" or the reason why not. */
    List<String> write(String... records) {
        List<Row> rows = Stream.of(records)
                .map(json -> Row.fromJson(json.replace('\'', '"')))
                .toList();
        try (TargetSession session =
                new TableTarget(database(), Fixtures.yaml("{ connection: erp, table: t, key: id }")).open()) {
            return session.plan(rows, EarlierWrites.noneFor(rows)).write().stream()
                    .map(outcome -> outcome instanceof Outcome.Rejected rejected
                            ? rejected.reason()
                            : ((Outcome.Accepted) outcome).reply())
                    .map(Message::toString)
                    .toList();
        }
    }

    void execute(String statements) throws SQLException {
        try (SqlSession sql = h2()) {
            sql.execute(statements);
        }
    }

    List<String> texts(String query) throws SQLException {
        try (SqlSession sql = h2()) {
            return sql.texts(query, 1);
        }
    }

    private static SqlSession h2() throws SQLException {
        return new SqlSession(
                new org.h2.Driver().connect(H2StandIn.url, new Properties()),
                ConnectionContext.standalone("h2", Duration.ofSeconds(5), null));
    }

    /** What becomes of a value in a column as the vendor's driver reports it: the cell's text, or why it does not fit. */
    String fit(Column reported, CatalogColumnType declared, Object value) throws SQLException {
        Dialect dialect = Dialect.of(scheme());
        try (SqlSession sql = h2()) {
            Column column = dialect.corrected(sql, reported);
            Table table = new Table(new TableName(List.of("t")), List.of(column), "", Map.of(column.name(), declared));
            Object cell = dialect.convert(column, value, ZoneOffset.UTC);
            return dialect.objection(table, column, cell)
                    .map(Message::toString)
                    .orElseGet(() -> ValueConverter.text(cell));
        } catch (RecordException misfit) {
            return misfit.getMessage();
        }
    }

    String fit(String type, int jdbcType, int precision, int scale, Object value) throws SQLException {
        return fit(Column.of("c", type, jdbcType, precision, scale, true), CatalogColumnType.UNKNOWN, value);
    }

    @Test
    void doctorWritesItsRowAndDropsItsTable() throws SQLException {
        assertThat(new DatabaseDoctorChecks(database(), new DoctorOptions(true)).all())
                .map(assumption -> assumption.trial().get())
                .hasSize(2)
                .hasOnlyElementsOfType(DoctorCheckResult.Holds.class);
        assertThat(texts("select table_name from information_schema.tables where table_name like 'BACTRIAN%'"))
                .isEmpty();
    }
}
