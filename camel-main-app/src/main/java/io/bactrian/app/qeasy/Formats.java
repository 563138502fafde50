package io.bactrian.app.qeasy;

import io.bactrian.transforms.message.Message;
import java.util.Locale;

/** What a placeholder's format and a field's type do to a value. */
final class Formats {
    private static final String DATE = "yyyy-MM-dd";
    private static final String DATE_TIME = "yyyy-MM-dd HH:mm:ss";

    private Formats() {}

    static Term format(Term term, String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "" -> term;
            case "datetime" -> time(term, DATE_TIME);
            case "date" -> time(term, DATE);
            case "number" -> number(term);
            case "intval" -> new Term.Operation("%1$s - %1$s %% 1".formatted(term.operand()));
            default -> throw new Untranslatable(Message.of("qeasy.what-format-does-not", format));
        };
    }

    static Term type(Term term, String type) {
        return switch (type) {
            case "", "string", "object", "array" -> term;
            case "int", "float" -> number(term);
            case "bool", "boolean" -> truth(term);
            case "date", "datetime" -> term instanceof Term.Constant || isTime(term) ? term : format(term, type);
            case "timestamp" -> term instanceof Term.Time ? term : Term.call("epochSeconds", term);
            default -> throw new Untranslatable(Message.of("qeasy.type-not-known", type));
        };
    }

    static Term time(Term term, String pattern) {
        if (term instanceof Term.Time variable) {
            Term time = new Term.Atom(variable.time());
            return pattern.equals(DATE_TIME) ? time : time(time, pattern);
        }
        return Term.call("date", term, new Term.Constant(pattern));
    }

    static Term dateTime(Term term) {
        return time(term, DATE_TIME);
    }

    private static boolean isTime(Term term) {
        return term instanceof Term.Atom && term.code().matches("(date\\(|window\\.).*");
    }

    private static Term number(Term term) {
        if (term instanceof Term.Constant constant) {
            return Term.Constant.number(constant.text().strip())
                    .orElseThrow(() -> new Untranslatable(Message.of("qeasy.not-number")));
        }
        return term instanceof Term.Time ? term : Term.call("number", term);
    }

    private static Term truth(Term term) {
        if (!(term instanceof Term.Constant constant)) {
            return new Term.Operation("lower(text(" + term.code() + ")) =~ ['true', '1']");
        }
        if (!constant.text().matches("(?i)true|false|1|0")) {
            throw new Untranslatable(Message.of("qeasy.neither-true-nor-false"));
        }
        return new Term.Constant(constant.text().matches("(?i)true|1"));
    }
}
