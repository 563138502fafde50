package io.bactrian.app.importer;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scenario's {@code source}. */
final class SourceTranslator {
    private static final String ORDERS = "oms.trade.fullinfoget";
    private static final Set<String> JACKYUN_METHODS =
            Set.of("erp.warehouse.get", "erp-goods.goods.sku.search", ORDERS, "erp.stockquantity.get");
    private static final int JACKYUN_MAX_PAGE = 200;
    private static final Pattern FILTER_VALUE =
            Pattern.compile("'(?:[^']++|'')*+'|" + ValueTranslator.PLACEHOLDER.pattern());

    private final QeasyMetadata metadata;
    private final ImportProblems notes;
    private final QeasyFieldScope scope;
    private final Map<String, Object> settings = new LinkedHashMap<>();
    /** A Kingdee query's columns, by the names that the job gave them. */
    private final Map<String, String> aliases = new LinkedHashMap<>();

    SourceTranslator(QeasyMetadata metadata, ImportProblems notes) {
        this.metadata = metadata;
        this.notes = notes;
        this.scope = new QeasyFieldScope(
                notes, windowed() ? QeasyVariables.WINDOWED_SOURCE : QeasyVariables.SOURCE, path -> {
                    throw new UntranslatableException("qeasy.not-known-variable", String.join(".", path));
                });
        metadata.checkKeys("source", "QUERY", notes, "pagination", "beatFlat", "condition", "condition_bk");
        notes.refuseOtherKeys(Message.of("qeasy.source-pagination"), metadata.get("pagination"), Set.of("pageSize"));
        settings.put("connection", metadata.vendor().connection());
        switch (metadata.vendor()) {
            case JACKYUN -> jackyun();
            case KINGDEE -> kingdee();
            case HTTP -> http();
        }
        if (QeasyMetadata.given(metadata.get("id"))) {
            notes.attempt(Message.of("qeasy.source-id", metadata.get("id")), this::key);
        }
    }

    Map<String, Object> settings() {
        return settings;
    }

    boolean windowed() {
        return mentions("LAST_SYNC_TIME");
    }

    private boolean mentions(String variable) {
        return metadata.fields().stream()
                .flatMap(field -> field.json().findValuesAsText("value").stream())
                .anyMatch(value -> value.contains(variable));
    }

    List<String> column(List<String> path) {
        if (aliases.isEmpty()) {
            return path;
        }
        String column = aliases.get(path.get(0));
        if (column == null) {
            throw new UntranslatableException("qeasy.not-among-source-columns", path.get(0));
        }
        return QeasyPathResolver.concat(QeasyPathResolver.path(column), path.subList(1, path.size()));
    }

    private void key() {
        String id = metadata.get("id").asText();
        Stream<String> placeholders =
                ValueTranslator.PLACEHOLDER.matcher(id).results().map(MatchResult::group);
        List<String> names = id.contains("{")
                ? placeholders.map(name -> name.replaceAll("[{} ]", "")).toList()
                : List.of(id);
        if (names.isEmpty() || !names.stream().allMatch(SourceTranslator::isField)) {
            throw new UntranslatableException("qeasy.key-must-made-fields");
        }
        if (QeasyMetadata.names(metadata.get("beatFlat")).stream()
                .anyMatch(list -> names.stream().anyMatch(name -> name.startsWith(list + "_")))) {
            throw new UntranslatableException("qeasy.source-key-must-name");
        }
        List<String> key = names.stream()
                .map(name -> String.join(".", column(QeasyPathResolver.path(name))))
                .toList();
        settings.put("key", key.size() == 1 ? key.get(0) : key);
    }

    private static boolean isField(String name) {
        return name.matches("[\\p{L}\\p{N}_.]+")
                && !name.equals("random")
                && QeasyVariables.SOURCE.find(name).isEmpty();
    }

    private void jackyun() {
        settings.put("method", metadata.api());
        if (!JACKYUN_METHODS.contains(metadata.api())) {
            notes.refuse("qeasy.source-not-known-method", metadata.api());
        } else if (metadata.api().equals(ORDERS)) {
            notes.refuse("qeasy.source-needs-window-date", ORDERS);
        }
        List<QeasyField> params = new ArrayList<>();
        String size = metadata.get("pagination").path("pageSize").asText("");
        for (QeasyField field : metadata.fields()) {
            if (field.is("pageSize") && field.hasValue() && !field.value().matches("|.*PAGINATION_PAGE_SIZE.*")) {
                size = field.value();
            } else if (field.is("pageIndex") && !field.value().matches("0?|.*PAGINATION_START_PAGE.*")) {
                notes.warn("qeasy.pageindex-left-out-jackyun", field.value());
            } else if (!field.is("pageIndex", "pageSize", "scrollId")) {
                params.add(field);
            }
        }
        putIfAny("params", new FieldMappingTranslator(scope, "qeasy.source-field", false).of(params));
        paging(new LinkedHashMap<>(), size, JACKYUN_MAX_PAGE);
    }

    private void http() {
        HttpCallTranslator.place(metadata, settings, notes);
        boolean get = "GET".equals(settings.get("method"));
        putIfAny(
                get ? "query" : "body",
                new FieldMappingTranslator(scope, "qeasy.source-field", !get).of(metadata.fields()));
        notes.refuse("qeasy.source-metadata-does-not");
        boolean numbered = mentions("PAGINATION_START_PAGE");
        if (numbered || mentions("PAGINATION_START_ROW")) {
            String size = metadata.get("pagination").path("pageSize").asText("");
            paging(YamlWriter.mapping("by", numbered ? "number" : "offset"), size, Integer.MAX_VALUE);
        } else {
            notes.refuse("qeasy.source-request-no-paging");
        }
    }

    private void paging(Map<String, Object> paging, String size, int most) {
        if (!size.isEmpty()) {
            notes.attempt(Message.of("qeasy.source-pagesize"), () -> {
                if (QeasyMetadata.count(size) > most) {
                    notes.warn("qeasy.pagesize-lowered-most-allowed", size, most);
                }
                paging.put("size", Math.min(QeasyMetadata.count(size), most));
            });
        }
        putIfAny("paging", paging);
    }

    private void kingdee() {
        if (!metadata.api().equalsIgnoreCase("executeBillQuery")) {
            notes.refuse("qeasy.source-kingdee-no-counterpart", metadata.api());
        }
        KingdeeCallTranslator.placeForm("source", metadata, settings, notes);
        List<QeasyField> columns = QeasyField.all(metadata.get("request"));
        for (QeasyField field : metadata.fields()) {
            Message part = Message.of("qeasy.source-field-named", field.describe());
            notes.attempt(part, () -> queryPart(field, columns.contains(field)));
        }
        settings.put("fields", aliases.values().stream().distinct().toList());
    }

    private void queryPart(QeasyField field, boolean column) {
        // Bactrian does the paging, and names the columns itself.
        if (field.is("FormId", "Limit", "StartRow")
                || (field.is("TopRowCount") && field.value().matches("0?"))
                || (field.is("FieldKeys") && field.value().matches("|\\{+MAIN_REQUEST}+"))) {
            return;
        }
        if (field.is("FilterString")) {
            filter(field.value());
        } else if (column
                && field.value().matches("[\\w.]*")
                && !field.name().isEmpty()
                && !QeasyMetadata.given(field.json().path("parser"))) {
            notes.refuseOtherKeys(Message.of("qeasy.source-field-named", field.name()), field.json(), QeasyField.KEYS);
            aliases.put(field.name(), field.value().isEmpty() ? field.name() : field.value());
        } else if (column || !field.value().isEmpty()) {
            throw new UntranslatableException("qeasy.query-takes-only-form");
        }
    }

    /** Bactrian quotes each value, so the job's own quotes around one go. */
    private void filter(String text) {
        if (text.strip().startsWith("_")
                || FILTER_VALUE.matcher(text).replaceAll("").contains("{")) {
            throw new UntranslatableException("qeasy.filter-must-plain-text");
        }
        if (!text.isBlank()) {
            settings.put("filter", FILTER_VALUE.matcher(text).replaceAll(this::filterValue));
        }
    }

    private String filterValue(MatchResult found) {
        String value = found.group();
        String bare =
                value.startsWith("'") ? value.substring(1, value.length() - 1).replace("''", "'") : value;
        return Matcher.quoteReplacement(
                value.contains("{")
                        ? "${" + new ValueTranslator(scope).template(bare).code() + "}"
                        : value);
    }

    private void putIfAny(String key, Map<String, Object> value) {
        if (!value.isEmpty()) {
            settings.put(key, value);
        }
    }
}
