package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.RecordComparisonResult.Difference;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Compares a mapped record with Kingdee's copy, cell by cell. The order of lines makes no difference. */
record RecordComparer(MappedFormFields layout) {
    private static final Message NO_LINE = Message.of("kingdee.no-line");

    List<Difference> differences(Row ours, Row theirs) {
        List<Difference> differences = new ArrayList<>();
        layout.head().forEach(cell -> cell.difference("", ours, theirs).ifPresent(differences::add));
        for (String entry : layout.entries()) {
            List<ComparableField> cells = layout.cells(entry);
            for (BillLinePair pair : BillLinePair.of(
                    MappedFormFields.lines(ours, entry), MappedFormFields.lines(theirs, entry), cells)) {
                String name = entry + "[" + pair.number() + "]";
                if (pair.ours().isPresent() && pair.theirs().isPresent()) {
                    cells.forEach(cell -> cell.difference(
                                    name + ".", pair.ours().get(), pair.theirs().get())
                            .ifPresent(differences::add));
                } else {
                    differences.add(Difference.of(name, summary(pair.ours(), cells), summary(pair.theirs(), cells)));
                }
            }
        }
        return differences;
    }

    /** Whether it is a line that only Kingdee has. */
    static boolean isAddedLine(Difference difference) {
        return difference.source().equals(NO_LINE);
    }

    static Message first(List<Difference> differences) {
        int more = differences.size() - 1;
        return Message.text(differences.get(0).describe(), more > 0 ? Message.of("kingdee.and-more", more) : "");
    }

    private static Message summary(Optional<Row> line, List<ComparableField> cells) {
        return line.map(fields -> cells.stream()
                        .filter(cell -> !cell.text(fields).isEmpty())
                        .map(cell -> cell.path() + " " + RecordKeys.text(cell.value(fields)))
                        .collect(Collectors.joining(", ")))
                .map(text -> Message.of("kingdee.a-line", text))
                .orElse(NO_LINE);
    }

    Map<String, BigDecimal> amounts(Row row) {
        Map<String, BigDecimal> totals = new TreeMap<>();
        add(totals, "", layout.head(), row);
        layout.entries()
                .forEach(entry -> MappedFormFields.lines(row, entry)
                        .forEach(line -> add(totals, entry + ".", layout.cells(entry), line)));
        return totals;
    }

    private static void add(Map<String, BigDecimal> totals, String prefix, List<ComparableField> cells, Row row) {
        cells.stream()
                .filter(ComparableField::mayBeAmount)
                .forEach(cell -> RecordComparisonResult.add(totals, prefix + cell.path(), cell.value(row)));
    }
}
