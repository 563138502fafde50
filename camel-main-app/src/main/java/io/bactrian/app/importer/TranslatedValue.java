package io.bactrian.app.importer;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A translated value, which can be written inside an expression or as a whole setting. */
sealed interface TranslatedValue {
    String code();

    /** Safe beside an operator. */
    default String operand() {
        return code();
    }

    default Object setting() {
        return "${" + code() + "}";
    }

    static TranslatedValue call(String function, TranslatedValue... arguments) {
        return new Atom(
                Stream.of(arguments).map(TranslatedValue::code).collect(Collectors.joining(", ", function + "(", ")")));
    }

    /** Text, a number, or true or false. */
    record Constant(Object value) implements TranslatedValue {
        private static final Pattern OPENING = Pattern.compile("[$￥¥＄][{｛]");
        /** A scenario may not hold a full-width opening even in quotes, so such a text is written in pieces. */
        private static final Pattern INSIDE_WIDE_OPENING = Pattern.compile("(?<=[￥¥＄])(?=[{｛])|(?<=\\$)(?=｛)");

        static Optional<TranslatedValue> number(String text) {
            return text.matches("-?\\d+(\\.\\d+)?")
                    ? Optional.of(new Constant(new BigDecimal(text)))
                    : Optional.empty();
        }

        String text() {
            return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        }

        @Override
        public String code() {
            if (!(value instanceof String text)) {
                return text();
            }
            String quoted = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
            Matcher wide = INSIDE_WIDE_OPENING.matcher(quoted);
            return wide.find() ? "join([" + wide.replaceAll("', '") + "], '')" : quoted;
        }

        @Override
        public Object setting() {
            return OPENING.matcher(text()).find() ? TranslatedValue.super.setting() : value;
        }
    }

    /** A name or a call. */
    record Atom(String code) implements TranslatedValue {}

    record Operation(String code) implements TranslatedValue {
        @Override
        public String operand() {
            return "(" + code + ")";
        }
    }

    /** A condition, which MySQL also takes for 1 or 0. */
    record Test(String condition) implements TranslatedValue {
        @Override
        public String code() {
            return "(" + condition + " ? 1 : 0)";
        }
    }

    /** A time variable, which Qeasy gives in epoch seconds unless it is formatted. */
    record Time(String time) implements TranslatedValue {
        @Override
        public String code() {
            return "epochSeconds(" + time + ")";
        }
    }

    record Joined(List<TranslatedValue> parts) implements TranslatedValue {
        @Override
        public String code() {
            return parts.stream().map(TranslatedValue::code).collect(Collectors.joining(", ", "join([", "], '')"));
        }

        /** A brace is quoted, since the piece before it may end with a dollar sign. */
        @Override
        public Object setting() {
            return parts.stream()
                    .map(part -> part instanceof Constant constant
                                    && !constant.text().matches("(?s).*([{｛].*|[￥¥＄])")
                            ? constant.text()
                            : "${" + part.code() + "}")
                    .collect(Collectors.joining());
        }
    }
}
