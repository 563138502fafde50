package io.bactrian.sandbox.jackyun;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Times in requests name no zone and mean UTC+8. */
final class ChinaTime {
    static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

    private static final DateTimeFormatter FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private ChinaTime() {}

    static String format(Instant time) {
        return FORMAT.format(time.atOffset(ZONE));
    }

    static Instant parse(String field, String text) {
        try {
            return LocalDateTime.parse(text, FORMAT).toInstant(ZONE);
        } catch (DateTimeParseException e) {
            throw new Refusal(ErrorSubCode.BAD_PARAMETER, field + "的格式应为yyyy-MM-dd HH:mm:ss");
        }
    }
}
