package io.bactrian.e2e.manual;

import io.bactrian.transforms.message.Language;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A page of the reference, as it is being written in one language. */
final class MarkdownPage {
    final Language language;
    private final StringBuilder text =
            new StringBuilder("<!-- Made by ReferenceIT. To make it again: -Dregenerate -->\n");

    MarkdownPage(Language language) {
        this.language = language;
    }

    String say(String english, String chinese) {
        return language == Language.ENGLISH ? english : chinese;
    }

    MarkdownPage paragraph(String words) {
        text.append('\n').append(words).append('\n');
        return this;
    }

    MarkdownPage paragraph(String english, String chinese) {
        return paragraph(say(english, chinese));
    }

    /** @param headings with bars between them */
    MarkdownPage table(String headings, String inChinese) {
        text.append('\n');
        row(say(headings, inChinese).split("\\|", -1));
        text.append("|---".repeat(StringUtils.countMatches(headings, '|') + 1)).append("|\n");
        return this;
    }

    void row(String... cells) {
        text.append(Stream.of(cells)
                .map(cell -> cell.replace("|", "\\|").replace("\n", " ").strip())
                .collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    /** Where it may hold backticks too. */
    static String code(String words) {
        return words.isBlank() ? "" : words.contains("`") ? "```` " + words + " ````" : "`" + words + "`";
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
