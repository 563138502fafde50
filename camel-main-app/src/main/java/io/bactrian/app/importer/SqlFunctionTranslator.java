package io.bactrian.app.importer;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The MySQL functions that have a counterpart. */
final class SqlFunctionTranslator {
    private static final Map<String, String> TIME_PARTS =
            Map.of("%Y", "yyyy", "%y", "yy", "%m", "MM", "%d", "dd", "%H", "HH", "%i", "mm", "%s", "ss", "%S", "ss");

    private SqlFunctionTranslator() {}

    static TranslatedValue call(String name, List<TranslatedValue> arguments) {
        if (name.equals("CONCAT") && !arguments.isEmpty()) {
            return new TranslatedValue.Joined(arguments);
        }
        return switch (name + "/" + arguments.size()) {
            case "LEFT/2",
                    "RIGHT/2",
                    "ROUND/1",
                    "ROUND/2",
                    "REPLACE/3",
                    "ABS/1",
                    "FLOOR/1",
                    "CEIL/1",
                    "UPPER/1",
                    "LOWER/1",
                    "TRIM/1" ->
                TranslatedValue.call(name.toLowerCase(Locale.ROOT), arguments.toArray(TranslatedValue[]::new));
            case "IF/3" ->
                new TranslatedValue.Operation(SqlTranslator.condition(arguments.get(0)) + " ? "
                        + arguments.get(1).operand() + " : " + arguments.get(2).operand());
            case "IFNULL/2", "COALESCE/2" ->
                new TranslatedValue.Operation(
                        arguments.get(0).operand() + " ?? " + arguments.get(1).operand());
            case "FROM_UNIXTIME/1" -> FormatTranslator.dateTime(moment(arguments.get(0)));
            case "FROM_UNIXTIME/2" -> FormatTranslator.time(moment(arguments.get(0)), pattern(arguments.get(1)));
            case "DATE_FORMAT/2" -> FormatTranslator.time(arguments.get(0), pattern(arguments.get(1)));
            default -> throw new UntranslatableException("qeasy.no-counterpart", name, arguments.size());
        };
    }

    /** Jobs divide milliseconds by 1000 first, so the seconds may have a fraction. */
    private static TranslatedValue moment(TranslatedValue seconds) {
        return seconds instanceof TranslatedValue.Time
                ? seconds
                : new TranslatedValue.Atom("fromEpochMillis(floor(" + seconds.operand() + " * 1000))");
    }

    private static String pattern(TranslatedValue format) {
        if (!(format instanceof TranslatedValue.Constant constant)) {
            throw new UntranslatableException("qeasy.time-format-must-constant");
        }
        return Pattern.compile("%.?|[^-:/. ,\\p{IsHan}]")
                .matcher(constant.text())
                .replaceAll(part -> Optional.ofNullable(TIME_PARTS.get(part.group()))
                        .orElseThrow(() -> SqlTranslator.unexpected(part.group())));
    }
}
