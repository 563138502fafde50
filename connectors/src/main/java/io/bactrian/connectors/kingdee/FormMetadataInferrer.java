package io.bactrian.connectors.kingdee;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** For a server with no QueryBusinessInfo: as much of a form as some records use, by their shape and by what a query takes. */
record FormMetadataInferrer(String form, String primaryKey, QueryFieldProbe probe) {
    private static final List<String> LINE_IDS = List.of("FEntryID", "FDetailID");

    FormMetadata of(List<Row> rows) {
        return new FormMetadata(form, withoutRepeats(entity(FormMetadata.Kind.HEAD, primaryKey, rows), Set.of()));
    }

    /** A query takes a name from any level, and a form has each name at one level only. The highest is taken for it. */
    private static FormMetadata.Entity withoutRepeats(FormMetadata.Entity entity, Set<String> above) {
        above.forEach(entity.fields()::remove);
        Set<String> taken = new HashSet<>(above);
        taken.addAll(entity.fields().keySet());
        entity.below().values().forEach(inner -> withoutRepeats(inner, taken));
        return entity;
    }

    private FormMetadata.Entity entity(FormMetadata.Kind kind, String ownKey, List<Row> rows) {
        FormMetadata.Entity entity = FormMetadata.Entity.empty(kind, ownKey);
        Map<String, List<Object>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rows.forEach(row -> row.fields().forEach((name, value) -> {
            if (!entity.ids().contains(name)) {
                values.computeIfAbsent(name, any -> new ArrayList<>())
                        .addAll(Stream.ofNullable(value).toList());
            }
        }));
        // In one query, the names that are most likely fields.
        List<String> likely = values.entrySet().stream()
                .filter(named -> named.getValue().stream().allMatch(FormMetadataInferrer::isValueOrReference))
                .map(Map.Entry::getKey)
                .toList();
        probe.missing(primaryKey, likely);
        values.forEach((name, sent) -> add(entity, name, sent));
        return entity;
    }

    private static boolean isValueOrReference(Object value) {
        return value instanceof Map<?, ?> map
                ? Values.spelling(map, KingdeeForm.NUMBER).isPresent()
                : !(value instanceof List);
    }

    private void add(FormMetadata.Entity entity, String name, List<Object> values) {
        List<Row> objects = values.stream()
                .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                .flatMap(value -> value instanceof Map<?, ?> map ? Stream.of(Row.of(map)) : Stream.empty())
                .toList();
        boolean isList = values.stream().anyMatch(List.class::isInstance);
        if (objects.stream()
                .flatMap(row -> row.fields().keySet().stream())
                .anyMatch(key -> key.contains(MappedFormFields.DIMENSION))) {
            entity.fields().put(name, FormMetadata.Field.of(FormMetadata.Type.FLEXIBLE));
        } else if (probe.has(primaryKey, name)) {
            FormMetadata.Type type =
                    objects.isEmpty() || isList ? FormMetadata.Type.UNSTATED : FormMetadata.Type.REFERENCE;
            entity.fields().put(name, FormMetadata.Field.of(type));
        } else if (isList) {
            lineId(name).ifPresent(id -> entity.below().put(name, entity(FormMetadata.Kind.ENTRY, id, objects)));
        } else if (!objects.isEmpty()
                && entity.kind() == FormMetadata.Kind.HEAD
                && !values.stream().allMatch(FormMetadataInferrer::isValueOrReference)) {
            entity.below().put(name, entity(FormMetadata.Kind.SUB_HEAD, LINE_IDS.get(0), objects));
        }
    }

    private Optional<String> lineId(String entry) {
        return entry.toUpperCase(Locale.ROOT).endsWith("_LINK")
                ? Optional.of("FLinkId")
                : LINE_IDS.stream()
                        .filter(id -> probe.has(primaryKey, entry + "_" + id))
                        .findFirst();
    }
}
