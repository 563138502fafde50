package io.bactrian.routes.reconcile;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a reconciliation has found. There may be millions, so they are kept in files. */
public final class Findings {
    /** The sums of one field on both sides. */
    public record Total(String field, BigDecimal source, BigDecimal target) {
        public BigDecimal difference() {
            return target.subtract(source);
        }
    }

    private final Path folder;
    private final Map<RecordDiscrepancy.Kind, Long> counts = new EnumMap<>(RecordDiscrepancy.Kind.class);
    private final Map<String, BigDecimal> source = new TreeMap<>();
    private final Map<String, BigDecimal> target = new TreeMap<>();
    private long same;

    Findings(Path folder) {
        this.folder = folder;
    }

    void add(RecordDiscrepancy.Kind kind, List<RecordDiscrepancy> some) {
        try {
            List<String> lines = some.stream().map(Json::keep).toList();
            Files.write(folder.resolve(kind.name()), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            counts.merge(kind, (long) some.size(), Long::sum);
        } catch (IOException e) {
            throw new FatalFailure("check.findings-cannot-kept", folder, Message.from(e));
        }
    }

    void count(RecordComparisonResult comparison) {
        same += comparison.present() && comparison.differences().isEmpty() ? 1 : 0;
        comparison.source().forEach((field, amount) -> source.merge(field, amount, BigDecimal::add));
        countInTarget(comparison);
    }

    void countInTarget(RecordComparisonResult comparison) {
        comparison.target().forEach((field, amount) -> target.merge(field, amount, BigDecimal::add));
    }

    public long same() {
        return same;
    }

    public long size(RecordDiscrepancy.Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    public boolean isEmpty() {
        return counts.values().stream().allMatch(count -> count == 0);
    }

    /** To be closed. */
    @SuppressWarnings("StreamResourceLeak")
    public Stream<RecordDiscrepancy> of(RecordDiscrepancy.Kind kind) throws IOException {
        return size(kind) == 0
                ? Stream.empty()
                : Files.lines(folder.resolve(kind.name()))
                        .map(line -> Json.MAPPER.convertValue(Json.reread(line), RecordDiscrepancy.class));
    }

    /** Of the fields that the source fills; with nothing in the source, of all. Both have the same number of places. */
    public List<Total> totals() {
        Set<String> fields = (source.isEmpty() ? target : source).keySet();
        return fields.stream().map(this::total).toList();
    }

    private Total total(String field) {
        BigDecimal ours = source.getOrDefault(field, BigDecimal.ZERO).stripTrailingZeros();
        BigDecimal theirs = target.getOrDefault(field, BigDecimal.ZERO).stripTrailingZeros();
        int scale = Math.max(ours.scale(), theirs.scale());
        int places = scale <= 0 ? 0 : Math.max(2, scale);
        return new Total(field, ours.setScale(places), theirs.setScale(places));
    }
}
