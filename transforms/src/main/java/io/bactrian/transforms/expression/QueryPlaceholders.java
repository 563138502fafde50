package io.bactrian.transforms.expression;

import io.bactrian.transforms.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Prepares SQL-like text for values that are put in as parameters or quoted literals, never as pieces of the text. */
public final class QueryPlaceholders {
    private static final Pattern CLOSED =
            Pattern.compile("'(?:[^']|'')*+'|\"[^\"]*+\"|`[^`]*+`|--[^\\n]*+\\n|/\\*.*?\\*/", Pattern.DOTALL);

    private QueryPlaceholders() {}

    /** The text around the expressions, less the quotes that people put round a time as they would in plain SQL. */
    public static List<String> around(InterpolatedText text, Settings setting) {
        List<String> literals = new ArrayList<>(text.literals());
        for (int index = 0; index + 1 < literals.size(); index++) {
            String before = literals.get(index);
            String open = CLOSED.matcher(before).replaceAll("");
            if (open.endsWith("'")
                    && before.endsWith("'")
                    && open.indexOf('\'') == open.length() - 1
                    && literals.get(index + 1).startsWith("'")) {
                literals.set(index, StringUtils.chop(before));
                literals.set(index + 1, literals.get(index + 1).substring(1));
            } else if (open.matches("(?s).*(['\"`]|--|/\\*).*")) {
                throw setting.error("expression.inside-quotes-comment-parameter");
            }
        }
        return literals;
    }
}
