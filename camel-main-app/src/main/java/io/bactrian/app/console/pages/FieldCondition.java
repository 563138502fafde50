package io.bactrian.app.console.pages;

import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A value that a listed record must have: in one field, or in any. */
final class FieldCondition {
    private static final Pattern INDEX = Pattern.compile("\\[\\d+]");
    private static final Pattern DAY = Pattern.compile("\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?日?");

    private final String typedField;
    private final String field;
    private final String value;
    private final ZoneId zone;
    private final Optional<LocalDate> day;
    private final Set<String> fieldsSeen = new TreeSet<>();
    private boolean fieldFound;

    /** @param field empty for any */
    FieldCondition(String field, String value, ZoneId zone) {
        this.typedField = field;
        this.field = BusinessNumbers.normalize(field);
        this.value = BusinessNumbers.normalize(value);
        this.zone = zone;
        this.day = Optional.of(this.value).filter(DAY.asMatchPredicate()).flatMap(this::dayOf);
    }

    boolean holds(List<Row> contents) {
        return contents.stream()
                .flatMap(row -> row.flat().entrySet().stream())
                .anyMatch(own -> isAskedFor(own.getKey()) && own.getValue() != null && matches(own.getValue()));
    }

    /** By its whole name, or any whole words of it: FCustId and goodsNo find FCustId.FNumber and goodsDetail[0].goodsNo. */
    private boolean isAskedFor(String flat) {
        String name = flat.indexOf('[') < 0 ? flat : INDEX.matcher(flat).replaceAll("");
        if (fieldsSeen.size() < 500) {
            fieldsSeen.add(name);
        }
        boolean same = field.isEmpty() || ("." + name.toUpperCase(Locale.ROOT) + ".").contains("." + field + ".");
        fieldFound |= same;
        return same;
    }

    private boolean matches(Object own) {
        String text = BusinessNumbers.normalize(RecordKeys.text(own));
        if (value.endsWith("*")) {
            return text.startsWith(StringUtils.chop(value));
        }
        if (day.isPresent() && Times.looksLikeOne(text)) {
            return day.equals(dayOf(text));
        }
        // 19.9 is 19.90, but the code 007 is not 7.
        return text.equals(value)
                || ((own instanceof Number || text.contains("."))
                        && Values.asNumber(own)
                                .flatMap(number -> Values.asNumber(value).map(number::compareTo))
                                .equals(Optional.of(0)));
    }

    private Optional<LocalDate> dayOf(String time) {
        try {
            return Optional.of(Times.parse(time, zone).toLocalDate());
        } catch (RecordException noTime) {
            return Optional.empty();
        }
    }

    /** Present if none of the records so far has the field, which is then most likely misspelt. */
    Optional<Message> unknownField() {
        return Optional.of(Message.of(
                        "console.no-record-has-field",
                        typedField,
                        StringUtils.abbreviate(String.join(", ", fieldsSeen), 1000)))
                .filter(any -> !fieldFound && !fieldsSeen.isEmpty());
    }

    @Override
    public String toString() {
        return typedField.isEmpty() ? value : typedField + "=" + value;
    }
}
