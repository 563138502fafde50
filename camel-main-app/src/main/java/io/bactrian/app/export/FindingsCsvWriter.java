package io.bactrian.app.export;

import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.ledger.Finding;
import io.bactrian.routes.reconcile.Findings;
import io.bactrian.routes.reconcile.RecordDiscrepancy;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A reconciliation as a file: a row for each difference, and then the totals. */
public final class FindingsCsvWriter {
    private FindingsCsvWriter() {}

    /** @param period for a last row that says what was compared */
    public static void write(
            Findings findings, Path file, SecretMasker secrets, Language language, Optional<Message> period)
            throws IOException {
        try (ExcelCsvWriter csv = new ExcelCsvWriter(Files.newBufferedWriter(file), secrets)) {
            csv.row(Stream.of(
                            "label.finding",
                            "label.key-column",
                            "label.field",
                            "label.source-column",
                            "label.target-column",
                            "label.note-column")
                    .map(code -> Message.of(code).in(language))
                    .toArray());
            for (Finding.Kind kind : Finding.Kind.values()) {
                try (Stream<RecordDiscrepancy> some = findings.of(kind)) {
                    for (Iterator<RecordDiscrepancy> each = some.iterator(); each.hasNext(); ) {
                        print(each.next(), csv, language);
                    }
                }
            }
            for (Findings.Total total : findings.totals()) {
                csv.row(Message.of("label.total").in(language), "", total.field(), total.source(), total.target(), "");
            }
            if (period.isPresent()) {
                csv.row(
                        Message.of("statement.period").in(language),
                        "",
                        "",
                        "",
                        "",
                        period.get().in(language));
            }
        }
    }

    private static void print(RecordDiscrepancy finding, ExcelCsvWriter csv, Language language) throws IOException {
        for (RecordComparisonResult.Difference difference :
                finding.differences().isEmpty()
                        ? List.of(RecordComparisonResult.Difference.of(Message.NONE, Message.NONE, Message.NONE))
                        : finding.differences()) {
            csv.row(
                    Message.state(finding.kind()).in(language),
                    finding.key(),
                    difference.field().in(language),
                    difference.source().in(language),
                    difference.target().in(language),
                    finding.note().in(language));
        }
    }
}
