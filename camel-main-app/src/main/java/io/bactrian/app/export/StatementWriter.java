package io.bactrian.app.export;

import io.bactrian.app.export.WorkbookWriter.Column;
import io.bactrian.app.export.WorkbookWriter.OverNumbers;
import io.bactrian.connectors.Describing;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.TargetFields;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.DeadLetterStore;
import io.bactrian.ledger.Finding;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.reconcile.AmountTotals;
import io.bactrian.routes.reconcile.Findings;
import io.bactrian.routes.reconcile.RecordDiscrepancy;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A reconciliation as a workbook for the month's end. In it, source total = target total + explained differences.
 *
 * @param by the field that the totals are by
 * @param captions what the target calls its fields on the screen
 */
public record StatementWriter(
        Scenario scenario,
        Findings findings,
        Instant comparedAt,
        Optional<String> by,
        DeadLetterStore letters,
        Optional<TargetFields> captions) {
    private static final int AMOUNT_WIDTH = 18;

    /** A table's columns have none. */
    public static Optional<TargetFields> captionsOf(Scenario scenario) {
        Scenario.Output target = scenario.outputs().get(0);
        return target.describing()
                .filter(any -> !target.spec().has(TargetSpec.Feature.FETCHES_RECORDS))
                .flatMap(Describing::fields);
    }

    public void write(Path file, Language language) throws IOException {
        try (WorkbookWriter workbook = new WorkbookWriter(scenario.secrets(), language)) {
            summary(workbook);
            totals(workbook, Message.of("statement.by-day"), Message.of("statement.day"), findings.byDay());
            by.ifPresent(
                    field -> totals(workbook, Message.of("statement.by-field"), heading(field), findings.byChosen()));
            discrepancies(workbook);
            DeadLetterSheet.write(workbook, letters.allOpen(Optional.of(scenario.name())), scenario.zone());
            workbook.save(file);
        }
    }

    private Set<String> fields() {
        return findings.all().fields();
    }

    private String heading(String field) {
        return heading(field, captions);
    }

    public static String heading(String field, Optional<TargetFields> captions) {
        return captions.flatMap(known -> known.find(field))
                .map(TargetFields.Field::caption)
                .filter(caption -> !caption.isBlank())
                .map(caption ->
                        caption + " " + StringUtils.defaultIfEmpty(StringUtils.substringAfter(field, "."), field))
                .orElse(field);
    }

    private void summary(WorkbookWriter workbook) {
        List<Column> columns = new ArrayList<>(List.of(new Column("", 40), new Column("", 22)));
        fields().forEach(any -> columns.add(new Column("", AMOUNT_WIDTH + 8)));
        WorkbookWriter.Table sheet = workbook.sheet(Message.of("statement.summary"), columns);
        sheet.boldRow(List.of(Message.of("statement.title"), scenario.name()));
        sheet.row(List.of(Message.of("statement.source"), scenario.input().caption()));
        sheet.row(List.of(
                Message.of("statement.target"), scenario.outputs().get(0).caption()));
        sheet.row(List.of(
                Message.of("statement.target-address"),
                scenario.outputs().get(0).spec().address()));
        sheet.row(List.of(
                Message.of("statement.period"),
                findings.period()
                        .map(span -> Message.of("statement.from-to", time(span.start()), time(span.end())))
                        .orElse(Message.of("label.all-time"))));
        sheet.row(List.of(Message.of("statement.compared-at"), time(comparedAt) + " " + scenario.zone()));
        sheet.row(List.of());
        sheet.boldRow(Stream.concat(
                        Stream.of("", Message.of("statement.records")),
                        fields().stream().map(this::heading))
                .map(OverNumbers::new)
                .toList());
        AmountTotals all = findings.all();
        sheet.row(line(
                Message.of("statement.target-total"),
                all.inTarget(),
                field -> all.of(field).target()));
        for (Finding.Kind kind :
                List.of(Finding.Kind.MISSING, Finding.Kind.DIFFERENT, Finding.Kind.DOUBLED, Finding.Kind.EXTRA)) {
            AmountTotals some = findings.totalsOf(kind);
            sheet.row(line(
                    Message.of("statement.plus-findings", Message.state(kind), findings.size(kind)),
                    some.inSource() - some.inTarget(),
                    field -> shortfall(some, field)));
        }
        sheet.row(line(
                Message.of("statement.plus-unexplained"),
                0,
                field -> Stream.of(Finding.Kind.values())
                        .map(kind -> shortfall(findings.totalsOf(kind), field))
                        .reduce(shortfall(all, field), BigDecimal::subtract)));
        sheet.boldRow(line(
                Message.of("statement.source-total"),
                all.inSource(),
                field -> all.of(field).source()));
        sheet.row(List.of());
        sheet.row(List.of(Message.of("statement.the-same"), findings.same()));
        sheet.row(List.of(Message.of("statement.filtered-in-no-total"), findings.filtered()));
        sheet.row(List.of(Message.of("statement.unmapped-in-no-total"), findings.size(Finding.Kind.UNMAPPED)));
        sheet.row(List.of(Message.of("statement.open-dead-letters"), letters.countOpen(scenario.name())));
    }

    private List<Object> line(Message label, long records, Function<String, BigDecimal> amount) {
        return Stream.<Object>concat(
                        Stream.of(label, records), fields().stream().map(field -> placed(field, amount.apply(field))))
                .toList();
    }

    private static BigDecimal shortfall(AmountTotals totals, String field) {
        return totals.of(field).difference().negate();
    }

    /** With as many places as the field's total has, at least. */
    private BigDecimal placed(String field, BigDecimal amount) {
        return amount.setScale(
                Math.max(amount.scale(), findings.all().of(field).source().scale()), RoundingMode.UNNECESSARY);
    }

    private Stream<Column> amountColumns() {
        return fields().stream()
                .flatMap(field -> Stream.of(
                                "statement.in-source", "statement.in-target", "statement.source-less-target")
                        .map(side -> new Column(new OverNumbers(Message.of(side, heading(field))), AMOUNT_WIDTH + 4)));
    }

    private Stream<Object> amounts(Function<String, BigDecimal> source, Function<String, BigDecimal> target) {
        return fields().stream()
                .flatMap(field -> Stream.of(
                                source.apply(field),
                                target.apply(field),
                                source.apply(field).subtract(target.apply(field)))
                        .map(amount -> placed(field, amount)));
    }

    private void totals(WorkbookWriter workbook, Message name, Object heading, Map<String, AmountTotals> rows) {
        Message records = Message.of("statement.records");
        WorkbookWriter.Table sheet = workbook.sheet(
                name,
                Stream.concat(
                                Stream.of(
                                        new Column(heading, 22),
                                        new Column(new OverNumbers(Message.of("statement.in-source", records)), 18),
                                        new Column(new OverNumbers(Message.of("statement.in-target", records)), 18)),
                                amountColumns())
                        .toList());
        rows.forEach((value, totals) ->
                sheet.row(totalsRow(value.isEmpty() ? Message.of("statement.none") : value, totals)));
        sheet.boldRow(totalsRow(Message.of("label.total"), findings.all()));
    }

    private List<Object> totalsRow(Object label, AmountTotals totals) {
        return Stream.concat(
                        Stream.of(label, totals.inSource(), totals.inTarget()),
                        amounts(
                                field -> totals.of(field).source(),
                                field -> totals.of(field).target()))
                .toList();
    }

    private void discrepancies(WorkbookWriter workbook) throws IOException {
        WorkbookWriter.Table sheet = workbook.sheet(
                Message.of("statement.findings"),
                Stream.of(
                                Stream.of(
                                        new Column(Message.of("label.finding"), 14),
                                        new Column(Message.of("label.key-column"), 24),
                                        new Column(Message.of("statement.day"), 14)),
                                by.stream().map(field -> new Column(heading(field), 18)),
                                Stream.of(new Column(Message.of("statement.materials"), 24)),
                                amountColumns(),
                                Stream.of(new Column(Message.of("label.note-column"), 80)))
                        .flatMap(some -> some)
                        .toList());
        for (Finding.Kind kind : Finding.Kind.values()) {
            try (Stream<RecordDiscrepancy> some = findings.of(kind)) {
                some.forEach(finding -> sheet.row(discrepancy(finding)));
            }
        }
    }

    private List<Object> discrepancy(RecordDiscrepancy finding) {
        RecordComparisonResult sides = finding.comparison();
        Message note = Message.text(
                finding.note(),
                Message.join(
                        "; ",
                        finding.differences().stream()
                                .map(RecordComparisonResult.Difference::describe)
                                .toList()));
        return Stream.<Stream<?>>of(
                        Stream.of(
                                Message.state(finding.kind()),
                                finding.key(),
                                finding.labels().day()),
                        by.stream().map(any -> finding.labels().chosen()),
                        Stream.of(finding.labels().materials()),
                        amounts(field -> amount(sides.source(), field), field -> amount(sides.target(), field))
                                .map(amount -> finding.kind() == Finding.Kind.UNMAPPED ? "" : amount),
                        Stream.of(note))
                .<Object>flatMap(cells -> cells)
                .toList();
    }

    private static BigDecimal amount(Map<String, BigDecimal> side, String field) {
        return side.getOrDefault(field, BigDecimal.ZERO).stripTrailingZeros();
    }

    private String time(Instant time) {
        return Times.print(time, scenario.zone());
    }
}
