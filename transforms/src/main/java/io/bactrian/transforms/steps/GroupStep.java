package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers records into one for each value of {@code by}, or into numbered parts of at most {@code max} lines. */
public final class GroupStep implements Step {
    public static final SettingsSchema SETTINGS =
            SettingsSchema.of("into", "sum", "max").needs("by").flags("complete");

    public static final String PART = "part";

    private final FileLocation location;
    private final List<String> by;
    private final Optional<String> into;
    private final List<String> sums;
    private final int max;
    private final boolean complete;

    GroupStep(Settings settings) {
        SETTINGS.check(settings);
        this.location = settings.location();
        this.by = names(settings.require("by").items());
        this.into = settings.find("into").map(Settings::text);
        this.sums = names(settings.items("sum"));
        this.max = settings.integer("max", 1, 100_000, Integer.MAX_VALUE);
        this.complete = settings.flag("complete", false);
        List<String> all = Stream.of(by, sums, into.stream().toList(), List.of(PART))
                .flatMap(List::stream)
                .toList();
        if (by.isEmpty() || all.stream().distinct().count() < all.size()) {
            throw settings.error("step.needs-field-no-name");
        }
    }

    private static List<String> names(List<Settings> items) {
        items.stream().filter(item -> item.source().contains("${")).findFirst().ifPresent(item -> {
            throw item.error("step.takes-bare-names-fields");
        });
        return items.stream().map(Settings::text).toList();
    }

    public FileLocation location() {
        return location;
    }

    public List<String> by() {
        return by;
    }

    public boolean countsMembers() {
        return !sums.isEmpty() || into.isPresent();
    }

    /** Whether the source sends every member whenever one changes. */
    public boolean isComplete() {
        return complete;
    }

    /** @throws RecordException if the record lacks a field of {@code by} */
    public String keyOf(Row row) {
        return by.stream()
                .sorted()
                .map(name -> RecordKeys.escape(RecordKeys.part(name, valueIn(row, name))))
                .collect(Collectors.joining("|"));
    }

    /** What the group needs of a member. A sum that cannot be made is found here, before any part is sent. */
    public Row member(Row row) {
        Row member = into.isPresent() ? row : Row.of(Map.of());
        try {
            keyOf(row);
            Stream.concat(by.stream(), sums.stream())
                    .filter(any -> into.isEmpty())
                    .forEach(name -> member.put(name, valueIn(row, name)));
            sums.forEach(name -> amount(row, name));
        } catch (RecordException e) {
            throw new RecordException(Message.text(location, ": group: ", e.reason()));
        }
        return member;
    }

    private static BigDecimal amount(Row row, String name) {
        return Values.number(valueIn(row, name));
    }

    private static @Nullable Object valueIn(Row row, String name) {
        return Template.field(name).apply(EvaluationScope.of(Map.of()).with(row));
    }

    public Gathering gather() {
        return new Gathering();
    }

    /** Holds only the parts that are not yet full. */
    public final class Gathering {
        private final Map<String, Part> open = new LinkedHashMap<>();

        /** @return the part that this member has no room in, if there is one */
        public Optional<Row> add(Row member) {
            String key = keyOf(member);
            Part part = open.computeIfAbsent(key, any -> new Part(member, 1));
            Optional<Row> full = Optional.empty();
            if (part.count == max) {
                full = Optional.of(part.row());
                part = new Part(member, part.number + 1);
                open.put(key, part);
            }
            part.add(member);
            return full;
        }

        public List<Row> finish() {
            return open.values().stream().map(Part::row).toList();
        }
    }

    private final class Part {
        private final Row first;
        private final int number;
        private final List<Map<String, @Nullable Object>> lines = new ArrayList<>();
        private final Map<String, BigDecimal> totals = new LinkedHashMap<>();
        private int count;

        Part(Row first, int number) {
            this.first = first;
            this.number = number;
        }

        void add(Row member) {
            count++;
            sums.forEach(name -> totals.merge(name, amount(member, name), BigDecimal::add));
            into.ifPresent(name -> lines.add(member.fields()));
        }

        Row row() {
            Row row = Row.of(Map.of());
            by.forEach(name -> row.put(name, valueIn(first, name)));
            totals.forEach(row::put);
            into.ifPresent(name -> row.fields().put(name, lines));
            row.fields().put(PART, number);
            return row;
        }
    }

    @Override
    public List<StepRecord> apply(List<StepRecord> pieces, LookupCache lookups) {
        // A group spans pages, so the steps are cut at it, and these are its results.
        return pieces;
    }
}
