package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Writes rows by COPY. Unless they are new to a table of our own, they go through a temporary table: COPY cannot update, and
 * it passes by a table's rules.
 */
record PostgresBulkWriter(PostgresDialect dialect, SqlSession sql, RowBatch lines) {
    private static final String INCOMING = "pg_temp.bactrian_incoming";
    private static final String PLACE = "bactrian_place";
    private static final int CHARACTERS_IN_A_PART = 16_000;
    private static final int DIGITS_IN_A_LONG = 18;

    void write(boolean allNew) throws SQLException {
        String table = dialect.quote(lines.table().name());
        String columns = dialect.names(lines.columns());
        if (allNew) {
            copy(table + " (" + columns + ")", false);
            return;
        }
        sql.execute("create temporary table " + INCOMING + " as select " + columns + ", 0 as " + PLACE + " from "
                + table + " with no data");
        copy(INCOMING, true);
        Optional<String> upsert = lines.keys().isEmpty() ? Optional.of("") : dialect.upsertClause(lines);
        Set<String> updated = upsert.isPresent() ? Set.of() : updateExisting(table);
        if (updated.size() < lines.lines().size()) {
            String absent = updated.isEmpty() ? "" : " where " + PLACE + " not in (" + String.join(", ", updated) + ")";
            sql.execute("insert into " + table + " (" + columns + ") select " + columns + " from " + INCOMING + absent
                    + " order by " + PLACE + upsert.orElse(""));
        }
        sql.execute("drop table " + INCOMING);
    }

    /** @return the places of the lines that the table had */
    private Set<String> updateExisting(String table) throws SQLException {
        List<Column> set = lines.others().isEmpty() ? lines.keys() : lines.others();
        String assignments = Dialect.commaList(
                set, column -> dialect.quote(column.name()) + " = incoming." + dialect.quote(column.name()));
        String sameKey = lines.keys().stream().map(this::sameValue).collect(Collectors.joining(" and "));
        List<String> places = sql.texts(
                "update " + table + " as held set " + assignments + " from " + INCOMING + " as incoming where "
                        + sameKey + " returning incoming." + PLACE,
                1);
        Set<String> distinct = new HashSet<>(places);
        if (distinct.size() < places.size()) {
            throw SqlErrorClassifier.of(Message.of("sql.table-several-rows-key"), "21000");
        }
        return distinct;
    }

    private String sameValue(Column key) {
        String name = dialect.quote(key.name());
        String plain = "held." + name + " = incoming." + name;
        return dialect.mayIgnoreCase(key)
                ? plain + " and held." + name + "::text collate \"C\" = incoming." + name + "::text"
                : plain;
    }

    /** The server stores the first lines while the later ones are made. */
    private void copy(String into, boolean withPlaces) throws SQLException {
        String text = "copy " + into + " from stdin";
        sql.logged(() -> text + " -- rows: " + lines.lines().size(), count -> count, () -> {
            CopyIn copy =
                    sql.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(text);
            try {
                StringBuilder part = new StringBuilder(2 * CHARACTERS_IN_A_PART);
                for (int place = 0; place < lines.lines().size(); place++) {
                    appendLine(part, place, withPlaces);
                    if (part.length() >= CHARACTERS_IN_A_PART
                            || place + 1 == lines.lines().size()) {
                        byte[] bytes = part.toString().getBytes(UTF_8);
                        copy.writeToCopy(bytes, 0, bytes.length);
                        part.setLength(0);
                    }
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                // The driver would make the rollback wait for this copy for ever.
                copy.cancelCopy();
                throw e;
            }
            return copy.endCopy();
        });
    }

    /** In COPY's own format, which the server reads faster than CSV. */
    private void appendLine(StringBuilder part, int place, boolean withPlace) {
        for (Object cell : lines.lines().get(place).cells()) {
            if (cell == null) {
                part.append("\\N");
            } else if (cell instanceof BigDecimal number
                    && number.scale() == 0
                    && number.precision() <= DIGITS_IN_A_LONG) {
                part.append(number.longValue());
            } else {
                part.append(escape(cell instanceof String text ? text : ValueConverter.text(cell)));
            }
            part.append('\t');
        }
        if (withPlace) {
            part.append(place).append('\t');
        }
        part.setCharAt(part.length() - 1, '\n');
    }

    private static String escape(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) < ' ' || text.charAt(index) == '\\') {
                return text.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r");
            }
        }
        return text;
    }
}
