package io.bactrian.transforms.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every secret in use, so that text on its way to a screen, a log or the ledger can be cleared of them. */
public final class Secrets {
    /** Masking anything shorter would shred ordinary messages, and by doing so show what it is. */
    private static final int SHORTEST = 4;

    private static final Pattern TELLING_NAME = Pattern.compile(
            "(?i).*(secret|password|passwd|pwd|token|authorization|cookie|credentials?|(api|access|secret|private|sign).?key)");

    private final Set<String> spellings = new ConcurrentSkipListSet<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
    private volatile List<String> capitals = List.of();
    private volatile @Nullable Pattern any;

    /** Whether a header, a parameter or a variable of this name is likely to hold a secret. */
    public static boolean isTelling(String name) {
        return TELLING_NAME.matcher(name).matches();
    }

    public synchronized String add(String secret) {
        if (secret.length() >= SHORTEST && !spellings.contains(secret)) {
            String json = Json.write(secret);
            String encoded = URLEncoder.encode(secret, UTF_8);
            spellings.addAll(
                    List.of(secret, encoded, encoded.replace("+", "%20"), json.substring(1, json.length() - 1)));
            capitals = spellings.stream()
                    .map(spelling -> spelling.toUpperCase(Locale.ROOT))
                    .distinct()
                    .toList();
            // Any letter case: Jackyun signs, and so may echo, a lower-cased secret.
            any = Pattern.compile(
                    spellings.stream().map(Pattern::quote).collect(Collectors.joining("|")),
                    Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        }
        return secret;
    }

    /** The JSON with its texts masked, and still JSON. */
    public String maskJson(String json) {
        return mask(json).equals(json) ? json : Json.keep(maskValue(Json.reread(json)));
    }

    private @Nullable Object maskValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> fields = Row.of(map).fields();
            fields.replaceAll((name, inner) -> maskValue(inner));
            return fields;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(this::maskValue).toList();
        }
        return value instanceof String text ? mask(text) : value;
    }

    public String mask(String text) {
        Pattern pattern = any;
        if (pattern == null) {
            return text;
        }
        // Hardly any text has one, and the pattern is slow to find that out.
        return capitals.stream().anyMatch(text.toUpperCase(Locale.ROOT)::contains)
                ? pattern.matcher(text).replaceAll("***")
                : text;
    }
}
