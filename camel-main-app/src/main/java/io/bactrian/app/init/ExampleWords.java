package io.bactrian.app.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.message.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Puts the comments, descriptions and test names of an example into the user's language. */
public final class ExampleWords {
    /** What follows the last # of a line; or a description or a test's name. */
    private static final Pattern WORDS = Pattern.compile("(?m)(?<=# |^description: |^- name: )(?!.*# ).+$");

    private ExampleWords() {}

    public static String in(Language language, String example) {
        if (language == Language.ENGLISH) {
            return example;
        }
        Map<String, String> chinese = chinese();
        return WORDS.matcher(example)
                .replaceAll(words -> Matcher.quoteReplacement(chinese.getOrDefault(words.group(), words.group())));
    }

    private static Map<String, String> chinese() {
        try (InputStream file = requireNonNull(ExampleWords.class.getResourceAsStream("example-words_zh_CN.tsv"))) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .collect(Collectors.toMap(
                            line -> StringUtils.substringBefore(line, "\t"),
                            line -> StringUtils.substringAfter(line, "\t")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
