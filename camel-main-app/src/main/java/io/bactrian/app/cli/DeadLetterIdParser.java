package io.bactrian.app.cli;

import io.bactrian.transforms.settings.ConfigException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The ids of dead letters, as people type them. A batch with no answer parks many in a row, hence ranges. */
final class DeadLetterIdParser {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})-(\\d{1,18})");
    private static final int LONGEST_RANGE = 100_000;

    private DeadLetterIdParser() {}

    /** @param names words that are left as they are, even if they look like a range */
    static List<String> expand(List<String> words, List<String> names) {
        return words.stream()
                .flatMap(word -> names.contains(word) ? Stream.of(word) : expand(word))
                .toList();
    }

    private static Stream<String> expand(String word) {
        Matcher range = RANGE.matcher(word);
        if (!range.matches()) {
            return Stream.of(word);
        }
        long first = parse(range.group(1));
        long last = parse(range.group(2));
        if (last < first || last - first >= LONGEST_RANGE) {
            throw new ConfigException("cli.range-ids-runs-upward", LONGEST_RANGE);
        }
        return LongStream.rangeClosed(first, last).mapToObj(Long::toString);
    }

    static long parse(String id) {
        // 001 is a record's code.
        if (!id.matches("0|[1-9]\\d{0,17}")) {
            throw new ConfigException("cli.not-id-dead-letter", id);
        }
        return Long.parseLong(id);
    }
}
