package io.bactrian.sandbox.kingdee;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** The tokens of a FilterString or an OrderString, taken from the front. */
final class FilterTokenizer {
    static final Pattern TEXT = Pattern.compile("[Nn]?'(?:[^']++|'')*+'");
    static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\.\\d+)?");
    static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.]*");

    private static final Pattern TOKEN =
            Pattern.compile(String.join("|", TEXT.pattern(), NUMBER.pattern(), NAME.pattern(), "<>|!=|<=|>=|\\S"));

    private final Deque<String> remaining = new ArrayDeque<>();

    FilterTokenizer(String text) {
        TOKEN.matcher(text).results().forEach(token -> remaining.add(token.group()));
    }

    /** The message is invented. */
    static Refusal syntaxError(String token) {
        return new Refusal(MessageCode.EXCEPTION, "“" + token + "”附近有语法错误");
    }

    boolean isEmpty() {
        return remaining.isEmpty();
    }

    String next() {
        if (remaining.isEmpty()) {
            throw syntaxError("语句结尾");
        }
        return remaining.remove();
    }

    /** Takes the next token if it is this word or symbol. */
    boolean take(String token) {
        boolean found = token.equalsIgnoreCase(remaining.peek());
        if (found) {
            remaining.remove();
        }
        return found;
    }

    void expect(String token) {
        if (!take(token)) {
            throw syntaxError(next());
        }
    }

    void expectEnd() {
        if (!isEmpty()) {
            throw syntaxError(next());
        }
    }
}
