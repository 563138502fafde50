package io.bactrian.app.console.pages;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.export.ExcelCsvWriter;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.ledger.RecordListReader;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.settings.ConfigException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes a list's records to a file, one row each. The columns are known only at the end, so the rows wait in another file. */
record RecordCsvExport(ConsoleRequest request, RecordQuery query, ConsoleTask task) {
    private static final int MOST_COLUMNS = 2000;

    /** @return how many records it has */
    long write(Path file) throws IOException {
        Path spool = task.folder().resolve("rows");
        Set<String> columns = new LinkedHashSet<>();
        long count = 0;
        try (BufferedWriter rows = Files.newBufferedWriter(spool)) {
            for (Optional<RecordListReader.Position> next = Optional.of(RecordListReader.Position.START);
                    next.isPresent(); ) {
                task.requireNotStopped();
                RecordQuery.Page page = query.read(next.get(), true);
                for (ListedRecord record : page.records()) {
                    Map<String, String> cells = cells(record);
                    columns.addAll(cells.keySet());
                    rows.write(Json.write(cells) + "\n");
                }
                if (columns.size() > MOST_COLUMNS) {
                    throw new ConfigException("console.too-many-columns", MOST_COLUMNS);
                }
                count += page.records().size();
                task.read(count);
                next = page.next();
            }
        }
        try (ExcelCsvWriter csv = new ExcelCsvWriter(
                        Files.newBufferedWriter(file), request.project().secrets());
                Stream<String> rows = Files.lines(spool)) {
            csv.row(columns.toArray());
            for (Iterator<String> each = rows.iterator(); each.hasNext(); ) {
                Map<?, ?> cells = Json.MAPPER.readValue(each.next(), Map.class);
                csv.row(columns.stream()
                        .map(column -> Objects.toString(cells.get(column), ""))
                        .toArray());
            }
        }
        Files.delete(spool);
        return count;
    }

    private Map<String, String> cells(ListedRecord record) {
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put(request.t("console.number"), record.number());
        cells.put(request.t("label.source-key"), record.trace().record().sourceKey());
        cells.put(request.t("label.status-heading"), request.t(record.state()));
        cells.put(
                request.t("label.time"),
                record.lastEvent().map(event -> request.when(event.at())).orElse(""));
        cells.put(request.t("console.what-happened"), request.say(record.detail()));
        record.read().ifPresent(row -> add(request.t("label.source") + ": ", row.fields(), cells));
        record.sent().ifPresent(row -> add(request.t("label.target") + ": ", row.fields(), cells));
        return cells;
    }

    /** A list of lines is one cell, in JSON, and the sum of each of its amounts is another. */
    private void add(String prefix, Map<?, ?> fields, Map<String, String> cells) {
        fields.forEach((name, value) -> {
            if (value instanceof List<?> lines) {
                sums(lines)
                        .forEach((field, sum) -> cells.put(
                                prefix + name + "." + field + " (" + request.t("label.total") + ")",
                                sum.toPlainString()));
            }
            if (value instanceof Map<?, ?> inner) {
                add(prefix + name + ".", inner, cells);
            } else {
                cells.put(
                        prefix + name,
                        value instanceof List ? StringUtils.abbreviate(Json.write(value), 30_000) : Values.text(value));
            }
        });
    }

    private static Map<String, BigDecimal> sums(List<?> lines) {
        Map<String, BigDecimal> sums = new LinkedHashMap<>();
        lines.stream()
                .flatMap(line -> line instanceof Map<?, ?> fields ? fields.entrySet().stream() : Stream.empty())
                .filter(field -> RecordComparisonResult.isNamedAsAmount(String.valueOf(field.getKey())))
                .forEach(field -> RecordComparisonResult.add(sums, String.valueOf(field.getKey()), field.getValue()));
        return sums;
    }
}
