package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.LookupSource;
import java.util.List;
import java.util.Map;

/** Looks rows up in a table or a view. */
final class TableLookup implements LookupSource {
    static final SettingsSchema SETTINGS = ConfigSchema.LOOKUP.needs("table");

    private final Dialect dialect;
    private final Settings name;
    private final Question question;
    private final TableSession session;

    TableLookup(SqlSessionOpener database, Settings lookup, Question question) {
        this.dialect = database.dialect();
        this.name = SETTINGS.check(lookup).require("table");
        this.question = question;
        this.session = new TableSession(database, TableName.of(name), List.of(), name.location());
    }

    @Override
    public Map<List<String>, List<Row>> find(List<List<String>> keys) {
        return session.call(sql -> {
            Table table = session.table().orElseThrow(() -> name.error("sql.not-database", name.text()));
            List<Column> match = columns(table, question.match());
            List<Column> wanted = question.fields().isEmpty() ? table.columns() : columns(table, question.allNames());
            return question.index(new KeyedRowReader(dialect, sql, table).select(match, keys, wanted).stream());
        });
    }

    private List<Column> columns(Table table, List<String> names) {
        return names.stream()
                .map(field -> table.column(field)
                        .orElseThrow(
                                () -> name.error("sql.has-no-column", table.name(), field, table.suggestColumn(field))))
                .toList();
    }

    @Override
    public void release() {
        session.close();
    }
}
