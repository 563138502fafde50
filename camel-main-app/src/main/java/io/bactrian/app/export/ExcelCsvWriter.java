package io.bactrian.app.export;

import io.bactrian.transforms.settings.SecretMasker;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** A CSV file that Excel opens as it was meant, in any language, and in which nothing runs. */
public final class ExcelCsvWriter implements AutoCloseable {
    private static final Pattern AMOUNT = Pattern.compile("-?(0|[1-9]\\d{0,10})(\\.\\d{1,4})?");
    private static final Pattern FORMULA = Pattern.compile("(?s)[\\s\\p{Z}\\p{Cc}]*[=+\\-@＝＋－＠].*|[\\t\\r\\n].*");

    /** What Excel would take for a number or a date, and then show without its zeros or its last digits. */
    private static final Pattern CONVERTED = Pattern.compile(
            "(?i)[\\d\\s.,/:%e+年月日-]*\\d[\\d\\s.,/:%e+年月日-]*|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\\s-]?\\d+");

    private final CSVPrinter csv;
    private final SecretMasker secrets;

    public ExcelCsvWriter(Writer text, SecretMasker secrets) throws IOException {
        // Without this mark, a Chinese Excel reads the file as GBK.
        text.write('\uFEFF');
        this.csv = new CSVPrinter(text, CSVFormat.EXCEL);
        this.secrets = secrets;
    }

    public void row(Object... cells) throws IOException {
        csv.printRecord(Stream.of(cells)
                .map(cell -> cell instanceof BigDecimal amount
                        ? amount.toPlainString()
                        : text(secrets.mask(cell.toString())))
                .toList());
    }

    /** An apostrophe keeps a cell from being run, and a tab after it, which does not show, from being converted. */
    private static String text(String text) {
        if (AMOUNT.matcher(text).matches()) {
            return text;
        }
        if (FORMULA.matcher(text).matches()) {
            return "'" + text;
        }
        return text.length() < 100 && CONVERTED.matcher(text).matches() ? text + "\t" : text;
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
