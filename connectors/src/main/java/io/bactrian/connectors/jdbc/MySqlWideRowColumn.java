package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Values;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text column of a very wide table. InnoDB keeps a row within 8,126 bytes, and counts each text column as the most
 * bytes that it could hold, up to 40. So some two hundred fit only if they are declared as short as their values.
 */
record MySqlWideRowColumn(int characters, boolean ascii) {
    private static final Pattern DECLARED = Pattern.compile("varchar\\((\\d\\d?)\\)");
    private static final int BYTES_OF_A_LONG_TEXT = 40;
    private static final int STEP = 4;

    static final MySqlWideRowColumn SHORTEST = new MySqlWideRowColumn(STEP, true);

    static Optional<MySqlWideRowColumn> of(CatalogColumnType declared) {
        return Optional.of(DECLARED.matcher(declared.type()))
                .filter(Matcher::matches)
                .map(type -> new MySqlWideRowColumn(
                        Integer.parseInt(type.group(1)), declared.collation().startsWith("ascii")));
    }

    MySqlWideRowColumn widenedFor(List<Object> values) {
        List<String> texts = values.stream()
                .filter(value -> value instanceof String)
                .map(Values::text)
                .toList();
        if (texts.size() < values.size()) {
            return new MySqlWideRowColumn(BYTES_OF_A_LONG_TEXT, false);
        }
        int longest = texts.stream()
                .mapToInt(text -> text.codePointCount(0, text.length()))
                .max()
                .orElse(0);
        return new MySqlWideRowColumn(
                longest <= characters ? characters : (longest + STEP - 1) / STEP * STEP,
                ascii && texts.stream().flatMapToInt(String::chars).allMatch(unit -> unit < 128));
    }

    String type() {
        if (characters * (ascii ? 1 : 4) >= BYTES_OF_A_LONG_TEXT) {
            return "longtext";
        }
        return "varchar(" + characters + ")" + (ascii ? " character set ascii collate ascii_bin" : "");
    }
}
