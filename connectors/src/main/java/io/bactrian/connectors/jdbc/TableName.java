package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A table's name, after any catalog and schema, in the letter case that the database has it. */
record TableName(List<String> parts) {
    static TableName of(Settings setting) {
        List<String> parts = Stream.of(setting.text().strip().split("\\.", -1))
                .map(part -> part.replaceAll("^[\"`\\[]|[\"`\\]]$", ""))
                .toList();
        if (parts.size() > 3 || parts.stream().anyMatch(String::isBlank)) {
            throw setting.error("sql.must-name-such-orders");
        }
        return new TableName(parts);
    }

    String last() {
        return parts.get(parts.size() - 1);
    }

    /** Another table in the same schema. */
    TableName sibling(String suffix) {
        return new TableName(Stream.concat(parts.subList(0, parts.size() - 1).stream(), Stream.of(last() + suffix))
                .toList());
    }

    TableName map(UnaryOperator<String> change) {
        return new TableName(parts.stream().map(change).toList());
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
