package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A table as the database has it now.
 *
 * @param definition what the database says of how it was made, such as its CREATE statement or its comment
 * @param declaredTypes by column name, where the dialect needs them
 * @param mark present if Bactrian created the table, and so may alter it. It differs each time that the table is created
 */
record Table(
        TableName name,
        List<Column> columns,
        String definition,
        Map<String, CatalogColumnType> declaredTypes,
        Optional<String> mark) {
    private static final Pattern MARK = Pattern.compile("bactrian_[0-9a-f]{16}", Pattern.CASE_INSENSITIVE);

    Table(TableName name, List<Column> columns, String definition, Map<String, CatalogColumnType> declaredTypes) {
        this(
                name,
                columns,
                definition,
                declaredTypes,
                MARK.matcher(definition).results().map(MatchResult::group).findFirst());
    }

    static String newMark() {
        return "bactrian_"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    CatalogColumnType declared(Column column) {
        return declaredTypes.getOrDefault(column.name(), CatalogColumnType.UNKNOWN);
    }

    boolean hasColumnsOf(Table earlier) {
        return columns.containsAll(earlier.columns)
                && declaredTypes.entrySet().containsAll(earlier.declaredTypes.entrySet());
    }

    /** In its own letter case if there is such a column, else in any. */
    Optional<Column> column(String field) {
        return columns.stream()
                .filter(column -> column.name().equals(field))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(field))
                        .findFirst());
    }

    /** The columns of those fields that have one. */
    List<Column> columnsFor(Collection<String> fields) {
        return fields.stream().flatMap(field -> column(field).stream()).toList();
    }

    Message suggestColumn(String field) {
        return SpellingSuggester.suggest(
                field, columns.stream().map(Column::name).toList());
    }
}
