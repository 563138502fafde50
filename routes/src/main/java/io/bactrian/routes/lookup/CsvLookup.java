package io.bactrian.routes.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.LookupSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;

/** Looks in a CSV file as Excel saves it. Every cell is text, so a code keeps its zeros. Each run reads it afresh. */
public final class CsvLookup implements LookupSource {
    public static final SettingsSchema SETTINGS =
            LookupSource.SETTINGS.needs("csv").and("charset", "separator");

    private static final int MOST_BYTES = 20 << 20;
    private static final int MOST_TITLE_ROWS = 10;
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?E\\+\\d+");

    private final Path file;
    private final FileLocation top;
    private final Charset charset;
    private final List<String> separators;
    private final Question question;
    private final LookupRowIndex index;

    public CsvLookup(Settings lookup, Question question, Path project) {
        SETTINGS.check(lookup);
        String name = lookup.require("csv").text().replace('\\', '/');
        this.file = project.resolve(name);
        this.top = new FileLocation(name, 1);
        this.charset = lookup.find("charset").map(CsvLookup::charset).orElse(UTF_8);
        this.separators =
                lookup.find("separator").map(CsvLookup::separator).map(List::of).orElse(SEPARATORS);
        this.question = question;
        this.index = new LookupRowIndex(question, this::read);
        read(row -> {});
    }

    private static Charset charset(Settings setting) {
        try {
            // Excel's "GB2312" and "ANSI" files are GBK.
            return Charset.forName(setting.text().replaceFirst("(?i)^(gb2312|ansi)$", "GBK"));
        } catch (IllegalArgumentException e) {
            throw setting.error("step.not-known-chinese-excel");
        }
    }

    private static String separator(Settings setting) {
        String separator = setting.source().replaceFirst("(?i)^(tab|\\\\t)$", "\t");
        if (separator.length() != 1 || "\"\r\n".contains(separator)) {
            throw setting.error("step.must-one-character-such");
        }
        return separator;
    }

    @Override
    public Map<List<String>, List<Row>> find(List<List<String>> keys) {
        return keys.stream()
                .collect(Collectors.toMap(
                        key -> key,
                        key -> index.get(key.stream().map(CsvLookup::cell).toList())));
    }

    @Override
    public boolean isEmpty() {
        return index.isEmpty();
    }

    @Override
    public void release() {
        index.release();
    }

    /** The header is the first row that has every name, under whichever separator makes one. */
    private void read(Consumer<Row> action) {
        String text = text();
        for (String separator : separators) {
            try (CSVParser rows = CSVParser.parse(
                    text, CSVFormat.EXCEL.builder().setDelimiter(separator).get())) {
                Iterator<CSVRecord> each = rows.stream()
                        .filter(row -> !row.stream().allMatch(String::isBlank))
                        .iterator();
                Optional<List<String>> header = header(each);
                if (header.isPresent()) {
                    each.forEachRemaining(record -> action.accept(row(
                            header.get(), record, new FileLocation(top.file(), (int) rows.getCurrentLineNumber()))));
                    return;
                }
            } catch (IOException | UncheckedIOException e) {
                throw top.error("step.quotation-mark-opened-not");
            }
        }
        String firstLine = StringUtils.abbreviate(text.lines().findFirst().orElse(""), 80);
        throw top.error("step.no-row-near-top", String.join(", ", question.allNames()), firstLine, charset);
    }

    private Optional<List<String>> header(Iterator<CSVRecord> rows) {
        for (int row = 0; row <= MOST_TITLE_ROWS && hasNext(rows); row++) {
            List<String> header = rows.next().stream().map(CsvLookup::cell).toList();
            if (question.allNames().stream().allMatch(name -> header.stream().anyMatch(name::equalsIgnoreCase))) {
                for (String name : question.fields().isEmpty() ? header : question.allNames()) {
                    if (!name.isEmpty()
                            && header.stream().filter(name::equalsIgnoreCase).count() > 1) {
                        throw top.error("step.two-columns-called", name);
                    }
                }
                return Optional.of(header);
            }
        }
        return Optional.empty();
    }

    /** Under the wrong separator, quoted cells look like broken ones. */
    private static boolean hasNext(Iterator<CSVRecord> rows) {
        try {
            return rows.hasNext();
        } catch (UncheckedIOException e) {
            return false;
        }
    }

    private Row row(List<String> header, CSVRecord record, FileLocation line) {
        if (record.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank())) {
            throw line.error("step.row-more-cells-header");
        }
        Row row = Row.of(Map.of());
        for (int column = 0; column < header.size(); column++) {
            String cell = column < record.size() ? cell(record.get(column)) : "";
            if (cell.contains("E+")
                    && ROUNDED.matcher(cell).matches()
                    && (question.fields().isEmpty()
                            || question.allNames().stream().anyMatch(header.get(column)::equalsIgnoreCase))) {
                throw line.error("step.excel-rounded-long-number");
            }
            row.fields().put(header.get(column), cell);
        }
        return row;
    }

    /** ="0405" is how a code keeps its zero in Excel. */
    private static String cell(String text) {
        String cell = StringUtils.strip(text, " \t\u00a0\u3000");
        return cell.startsWith("=") ? cell.replaceFirst("^=\"(.*)\"$", "$1") : cell;
    }

    private String text() {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw top.error("step.file-larger-limit-mb");
            }

            if (!charset.equals(UTF_8) && isUtf8(bytes)) {
                throw top.error("step.file-utf-lookup-charset", charset);
            }
            return StringUtils.stripStart(
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), "\uFEFF");
        } catch (CharacterCodingException e) {
            throw top.error("step.file-not-text-chinese", charset);
        } catch (IOException e) {
            throw top.error("step.file-cannot-read-path");
        }
    }

    /** Most UTF-8 also decodes as GBK, into other characters. */
    private static boolean isUtf8(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 && text.chars().anyMatch(character -> character >= 0x800);
    }
}
