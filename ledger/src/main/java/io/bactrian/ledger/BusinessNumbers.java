package io.bactrian.ledger;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values by which people ask for a record, such as an order's number in the shop. They are told by their fields' names. */
public final class BusinessNumbers {
    private static final Pattern NUMBER_FIELD = Pattern.compile("(?i).*(no|nos|num|number|sn|号)");
    private static final Pattern ID_FIELD = Pattern.compile("(?i).*(id|ids|code|key|编码|代码)");
    private static final Pattern VALUE = Pattern.compile("(?=.*\\d)\\S{3,64}");
    private static final Pattern SEPARATOR = Pattern.compile("[,;，；]\\s*");
    private static final Pattern UNSEEN = Pattern.compile("\\p{Cf}");
    private static final int MOST = 30;

    private BusinessNumbers() {}

    /** Those named as numbers come before ids and codes. A merged order lists several in one field. */
    public static List<String> of(Row record) {
        return Stream.of(NUMBER_FIELD, ID_FIELD)
                .flatMap(name -> record.fields().entrySet().stream()
                        .filter(field -> name.matcher(field.getKey()).matches()))
                .map(Map.Entry::getValue)
                .filter(value -> value instanceof String || value instanceof Number)
                .map(RecordKeys::text)
                .flatMap(SEPARATOR::splitAsStream)
                .filter(VALUE.asMatchPredicate())
                .distinct()
                .limit(MOST)
                .toList();
    }

    /** @param record in JSON */
    static String first(String record, String otherwise) {
        return Json.reread(record) instanceof Map<?, ?> fields
                ? of(Row.of(fields)).stream().findFirst().orElse(otherwise)
                : otherwise;
    }

    /** Without what a Chinese keyboard or a paste adds: full width, and spaces or marks that do not show. */
    public static String clean(String typed) {
        return UNSEEN.matcher(Normalizer.normalize(typed, Normalizer.Form.NFKC))
                .replaceAll("")
                .strip();
    }

    public static String normalize(String typed) {
        return clean(typed).toUpperCase(Locale.ROOT);
    }
}
