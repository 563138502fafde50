package io.bactrian.routes.process;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Orders the values of a source's {@code version}. */
final class VersionOrder {
    private static final Pattern LIKE_A_TIME = Pattern.compile("\\d:\\d|\\d[/-]\\d\\d?[/-]\\d|\\d[ .,]+\\d{4}$");
    private static final Pattern MAJOR_AND_MINOR = Pattern.compile("\\d{1,3}\\.\\d+");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int MILLIS_DIGITS = 13;
    private static final int LONGEST_NUMBER = 30;

    private VersionOrder() {}

    /** @throws RecordException if it is a time that cannot be read, since as text it would be in the wrong order */
    static String checked(String version, ZoneId zone) {
        if (LIKE_A_TIME.matcher(version).find()
                && Values.asNumber(version).isEmpty()
                && time(version, zone).isEmpty()) {
            throw new RecordException("delivery.version-no-clear-order", Values.describe(version));
        }
        return version;
    }

    /** As numbers or as times where both are; otherwise as text, in which v9 comes before v10. */
    static boolean isOlder(String version, String than, ZoneId zone) {
        if (Values.asNumber(version).isPresent() && Values.asNumber(than).isPresent()) {
            if (version.length() != than.length()
                    && (version + " " + than).matches("\\d{10}(\\d{3})? \\d{10}(\\d{3})?")) {
                // Epoch seconds, beside milliseconds.
                return StringUtils.rightPad(version, MILLIS_DIGITS, '0')
                                .compareTo(StringUtils.rightPad(than, MILLIS_DIGITS, '0'))
                        < 0;
            }
            // 1.10 may follow 1.9.
            return Values.number(version).compareTo(Values.number(than)) < 0
                    && (!MAJOR_AND_MINOR.matcher(version).matches() || isOlderText(version, than));
        }
        Optional<ZonedDateTime> first = time(version, zone);
        Optional<ZonedDateTime> second = time(than, zone);
        if (first.isPresent() || second.isPresent()) {
            return first.isPresent() && second.isPresent() && first.get().isBefore(second.get());
        }
        return isOlderText(version, than);
    }

    /** Texts of one length may be hexadecimal, whose digits are no numbers of their own. */
    private static boolean isOlderText(String version, String than) {
        return (version.length() == than.length() && !version.contains("."))
                ? version.compareTo(than) < 0
                : padded(version).compareTo(padded(than)) < 0;
    }

    private static String padded(String text) {
        return DIGITS.matcher(text).replaceAll(digits -> StringUtils.leftPad(digits.group(), LONGEST_NUMBER, '0'));
    }

    private static Optional<ZonedDateTime> time(String text, ZoneId zone) {
        try {
            return Optional.of(Times.parse(text, zone));
        } catch (RecordException e) {
            return Optional.empty();
        }
    }
}
