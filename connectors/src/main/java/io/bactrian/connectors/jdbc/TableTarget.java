package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.CommonTargetSettings;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Describing;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetFields;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A scenario's {@code target} on a JDBC connection: upsert by key, append, or replace. */
final class TableTarget implements Target, Describing {
    static final SettingsSchema SETTINGS =
            ConfigSchema.TARGET.needs("table").and("key", "batch", "children").flags("append", "replace", "drained");

    private static final int DEFAULT_BATCH = 1000;

    enum Mode {
        UPSERT,
        APPEND,
        REPLACE
    }

    private final TargetSpec spec;
    private final SqlSessionOpener database;
    private final TableName name;
    private final Mode mode;
    private final List<String> keyFields;
    private final FileLocation location;
    private final ChildTablesWriter children;
    private final boolean drained;

    TableTarget(SqlSessionOpener database, Settings settings) {
        SETTINGS.check(settings);
        this.database = database;
        this.name = TableName.of(settings.require("table"));
        this.keyFields = CommonTargetSettings.keyFields(settings);
        this.mode = mode(settings, keyFields);
        int batchSize = settings.integer("batch", 1, 100_000, DEFAULT_BATCH);
        this.location = settings.require("table").location();
        this.children = new ChildTablesWriter(database, settings, keyFields);
        this.drained = settings.flag("drained", false);
        boolean deletes = CommonTargetSettings.withdraw(settings).equals("delete")
                && mode == Mode.UPSERT
                && database.dialect() instanceof TransactionalDialect;
        if (keyFields.stream().anyMatch(field -> field.contains("."))) {
            throw settings.require("key").error("sql.must-name-columns-cannot");
        }
        String address = database.address() + " " + name.toString().toLowerCase(Locale.ROOT);
        this.spec = new TargetSpec(address, keyFields, batchSize, CommonTargetSettings.recovery(mode != Mode.APPEND))
                .withRequest(children.toString(), List.of())
                .with(TargetSpec.Feature.FETCHES_RECORDS, mode == Mode.UPSERT)
                .with(TargetSpec.Feature.KEEPS_ABSENT_FIELDS)
                .with(TargetSpec.Feature.DELETES, deletes)
                .with(TargetSpec.Feature.COMPARES, mode == Mode.UPSERT)
                .with(TargetSpec.Feature.DRAINED, isDrained())
                .with(TargetSpec.Feature.REPLACES, mode == Mode.REPLACE);
    }

    private static Mode mode(Settings settings, List<String> keyFields) {
        boolean append = settings.flag("append", false);
        boolean replace = settings.flag("replace", false);
        if (Collections.frequency(List.of(!keyFields.isEmpty(), append, replace), true) != 1) {
            throw settings.error("sql.needs-just-one-key");
        }
        if (append) {
            return Mode.APPEND;
        }
        return replace ? Mode.REPLACE : Mode.UPSERT;
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public TableTargetSession open() {
        return new TableTargetSession(database, newSession(), children, this);
    }

    /** A column that may not be null can have a default, which not every driver tells, so only the key counts as required. */
    @Override
    public Optional<TargetFields> fields() {
        TableSession own = newSession();
        try {
            return own.call(sql -> own.table()).map(this::fieldsOf);
        } finally {
            own.close();
        }
    }

    private TargetFields fieldsOf(Table table) {
        List<TargetFields.Field> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            String type = column.type() + (column.nullable() ? "" : " NOT NULL");
            boolean isKey = keyFields.stream().anyMatch(column.name()::equalsIgnoreCase);
            fields.add(new TargetFields.Field(column.name(), type, isKey, false));
        }
        for (ChildTablesWriter.Child child : children.all()) {
            fields.add(new TargetFields.Field(child.list(), child.name().toString(), false, false));
        }
        return new TargetFields(List.copyOf(fields), table.mark().isEmpty());
    }

    private TableSession newSession() {
        return new TableSession(database, name, keyFields, location);
    }

    TableName name() {
        return name;
    }

    Mode mode() {
        return mode;
    }

    /** Whether others remove its rows. */
    boolean isDrained() {
        return drained;
    }
}
