package io.bactrian.connectors.kingdee;

import io.bactrian.transforms.data.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A line of ours and the line of Kingdee's that stands for it; either may be missing.
 *
 * @param number from 1, among ours if it is one of them, and else among Kingdee's
 */
record BillLinePair(int number, Optional<Row> ours, Optional<Row> theirs) {
    /** Equal lines first, then lines with the same references, such as the material. Ours come first, in order. */
    static List<BillLinePair> of(List<Row> ours, List<Row> theirs, List<ComparableField> cells) {
        Map<Integer, Row> partners = new HashMap<>();
        Set<Integer> free = IntStream.range(0, theirs.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
        for (List<ComparableField> by : List.of(
                cells, cells.stream().filter(ComparableField::isReference).toList())) {
            Map<List<String>, Deque<Integer>> waiting = free.stream()
                    .collect(Collectors.groupingBy(
                            index -> texts(theirs.get(index), by), Collectors.toCollection(ArrayDeque::new)));
            for (int index = 0; index < ours.size(); index++) {
                Deque<Integer> alike = waiting.get(texts(ours.get(index), by));
                if (!partners.containsKey(index) && alike != null && !alike.isEmpty()) {
                    free.remove(alike.getFirst());
                    partners.put(index, theirs.get(alike.pop()));
                }
            }
        }
        List<BillLinePair> pairs = new ArrayList<>();
        for (int index = 0; index < ours.size(); index++) {
            Optional<Row> partner = Optional.ofNullable(partners.get(index));
            pairs.add(new BillLinePair(index + 1, Optional.of(ours.get(index)), partner));
        }
        free.forEach(index -> pairs.add(new BillLinePair(index + 1, Optional.empty(), Optional.of(theirs.get(index)))));
        return pairs;
    }

    private static List<String> texts(Row line, List<ComparableField> cells) {
        return cells.stream().map(cell -> cell.text(line)).toList();
    }
}
