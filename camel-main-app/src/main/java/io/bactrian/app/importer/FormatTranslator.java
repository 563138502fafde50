package io.bactrian.app.importer;

import java.util.Locale;

/** What a placeholder's format and a field's type do to a value. */
final class FormatTranslator {
    private static final String DATE = "yyyy-MM-dd";
    private static final String DATE_TIME = "yyyy-MM-dd HH:mm:ss";

    private FormatTranslator() {}

    static TranslatedValue format(TranslatedValue term, String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "" -> term;
            case "datetime" -> time(term, DATE_TIME);
            case "date" -> time(term, DATE);
            case "number" -> number(term);
            case "intval" -> new TranslatedValue.Operation("%1$s - %1$s %% 1".formatted(term.operand()));
            default -> throw new UntranslatableException("qeasy.what-format-does-not", format);
        };
    }

    static TranslatedValue type(TranslatedValue term, String type) {
        return switch (type) {
            case "", "string", "object", "array" -> term;
            case "int", "float" -> number(term);
            case "bool", "boolean" -> truth(term);
            case "date", "datetime" ->
                term instanceof TranslatedValue.Constant || isTime(term) ? term : format(term, type);
            case "timestamp" ->
                term instanceof TranslatedValue.Time ? term : TranslatedValue.call("epochSeconds", term);
            default -> throw new UntranslatableException("qeasy.type-not-known", type);
        };
    }

    static TranslatedValue time(TranslatedValue term, String pattern) {
        if (term instanceof TranslatedValue.Time variable) {
            TranslatedValue time = new TranslatedValue.Atom(variable.time());
            return pattern.equals(DATE_TIME) ? time : time(time, pattern);
        }
        return TranslatedValue.call("date", term, new TranslatedValue.Constant(pattern));
    }

    static TranslatedValue dateTime(TranslatedValue term) {
        return time(term, DATE_TIME);
    }

    private static boolean isTime(TranslatedValue term) {
        return term instanceof TranslatedValue.Atom && term.code().matches("(date\\(|window\\.).*");
    }

    private static TranslatedValue number(TranslatedValue term) {
        if (term instanceof TranslatedValue.Constant constant) {
            return TranslatedValue.Constant.number(constant.text().strip())
                    .orElseThrow(() -> new UntranslatableException("qeasy.not-number"));
        }
        return term instanceof TranslatedValue.Time ? term : TranslatedValue.call("number", term);
    }

    private static TranslatedValue truth(TranslatedValue term) {
        if (!(term instanceof TranslatedValue.Constant constant)) {
            return new TranslatedValue.Operation("lower(text(" + term.code() + ")) =~ ['true', '1']");
        }
        if (!constant.text().matches("(?i)true|false|1|0")) {
            throw new UntranslatableException("qeasy.neither-true-nor-false");
        }
        return new TranslatedValue.Constant(constant.text().matches("(?i)true|1"));
    }
}
