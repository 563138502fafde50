package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One word of an expression. A text token holds its value, without quotes or escapes. */
record ExpressionToken(Kind kind, String text) {
    enum Kind {
        NAME,
        NUMBER,
        TEXT,
        SYMBOL,
        END
    }

    private static final Pattern WORD = Pattern.compile(
            "\\s*+(?:(?<name>[\\p{L}_][\\p{L}\\p{N}_]*+)"
                    + "|(?<number>\\d++(?:\\.\\d++)?)"
                    + "|(?<text>'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")"
                    + "|(?<symbol>==|!=|<=|>=|&&|\\|\\||\\?\\?|=~|!~|[-+*/%<>!?:()\\[\\],.])"
                    + "|(?<end>}))",
            Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\'\"nt])");
    private static final int MAX_TOKENS = 1000;

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    /** The tokens of one expression, ending with {@link Kind#END}, and the position after its closing brace. */
    record Scanned(List<ExpressionToken> tokens, int end) {}

    static Scanned scan(String source, int start) {
        List<ExpressionToken> tokens = new ArrayList<>();
        Matcher word = WORD.matcher(source);
        for (int at = start; tokens.size() < MAX_TOKENS; at = word.end()) {
            if (!word.region(at, source.length()).lookingAt()) {
                throw new RecordException(unreadable(source.substring(at).replaceFirst("^\\s+", "")));
            }
            tokens.add(token(word));
            if (word.group("end") != null) {
                return new Scanned(tokens, word.end());
            }
        }
        throw new RecordException("expression.expression-may-most-parts", MAX_TOKENS);
    }

    private static ExpressionToken token(Matcher word) {
        String text = word.group().strip();
        if (word.group("text") != null) {
            String inside = text.substring(1, text.length() - 1);
            return new ExpressionToken(Kind.TEXT, ESCAPE.matcher(inside).replaceAll(ExpressionToken::unescape));
        }
        if (word.group("name") != null) {
            return new ExpressionToken(Kind.NAME, text);
        }
        if (word.group("number") != null) {
            return new ExpressionToken(Kind.NUMBER, text);
        }
        return new ExpressionToken(word.group("end") != null ? Kind.END : Kind.SYMBOL, text);
    }

    private static String unescape(MatchResult escape) {
        return switch (escape.group(1)) {
            case "n" -> "\n";
            case "t" -> "\t";
            default -> Matcher.quoteReplacement(escape.group(1));
        };
    }

    private static Message unreadable(String rest) {
        if (rest.isEmpty()) {
            return Message.of("expression.no-closing");
        }
        String first = Character.toString(rest.codePointAt(0));
        return switch (first) {
            case "=" -> Message.of("expression.write-to-compare");
            case "'", "\"" -> Message.of("expression.quote-opened-not-closed");
            case "&", "|" -> Message.of("expression.write");
            case "$" -> Message.of("expression.inside-field-bare-name");
            default ->
                first.codePointAt(0) > 127
                        ? Message.of("expression.full-width-chinese-punctuation", first)
                        : Message.of("expression.no-meaning-expression", first);
        };
    }
}
