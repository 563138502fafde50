package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.UnknownField;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the fields of a record, and of its lines, that have no column in a table that Bactrian may not alter. */
final class MissingColumnCheck {
    private final TableSession session;
    private final ChildTablesWriter children;

    /** Most records have the same fields as the one before. */
    private Set<String> lastSound = Set.of();

    MissingColumnCheck(TableSession session, ChildTablesWriter children) {
        this.session = session;
        this.children = children;
    }

    List<UnknownField> unknownIn(Row record) {
        if (children.all().isEmpty() && !session.isOthers()) {
            return List.of();
        }
        Set<String> fields = children.head(record).fields().keySet();
        List<UnknownField> unknown =
                new ArrayList<>(fields.equals(lastSound) ? List.of() : session.unknownAmong(fields, ""));
        if (unknown.isEmpty()) {
            lastSound = fields;
        }
        for (ChildTablesWriter.Child child : children.all()) {
            Set<String> ofLines = new LinkedHashSet<>();
            for (Object line :
                    Values.asList(record.valueOf(child.list()).orElse(null)).orElse(List.of())) {
                if (line instanceof Map<?, ?> own) {
                    ofLines.addAll(Row.of(own).fields().keySet());
                }
            }
            unknown.addAll(child.session().unknownAmong(ofLines, child.list() + "."));
        }
        return unknown;
    }
}
