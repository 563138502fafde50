package io.bactrian.app.importer;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Qeasy's time and paging variables, whose meaning depends on where they stand. */
enum QeasyVariables {
    WINDOWED_SOURCE,
    SOURCE,
    STEPS;

    private static final Pattern AGO = Pattern.compile("(DAYS|HOURE|MINUTE)_AGO_(\\d{1,6})");
    private static final Map<String, String> PAGING = Map.of(
            "PAGINATION_START_PAGE", "page.number",
            "PAGINATION_START_ROW", "page.offset",
            "PAGINATION_PAGE_SIZE", "page.size");

    Optional<TranslatedValue> find(String name) {
        if (this == STEPS && (name.equals("LAST_SYNC_TIME") || PAGING.containsKey(name))) {
            throw new UntranslatableException("qeasy.known-only-source-request", name);
        }
        Matcher ago = AGO.matcher(name);
        if (ago.matches()) {
            int count = Integer.parseInt(ago.group(2));
            return Optional.of(new TranslatedValue.Time(
                    switch (ago.group(1)) {
                        case "DAYS" -> "addDays(run.scheduled, -" + count + ")";
                        case "HOURE" -> "addHours(run.scheduled, -" + count + ")";
                        default -> "addSeconds(run.scheduled, -" + count * 60 + ")";
                    }));
        }
        if (name.matches("(DAYS|HOURE?S?|MINUTES?)_AGO_.*")) {
            throw new UntranslatableException("qeasy.variable-not-known", name);
        }
        return switch (name) {
            case "LAST_SYNC_TIME" -> Optional.of(new TranslatedValue.Time("window.start"));
            case "CURRENT_TIME" ->
                Optional.of(new TranslatedValue.Time(this == WINDOWED_SOURCE ? "window.end" : "run.scheduled"));
            default -> Optional.ofNullable(PAGING.get(name)).map(TranslatedValue.Atom::new);
        };
    }
}
