package io.bactrian.transforms.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Every secret in use, so that text on its way to a screen, a log or the ledger can be cleared of them. */
public final class SecretMasker {
    /** Masking anything shorter would shred ordinary messages, and by doing so show what it is. */
    private static final int SHORTEST = 4;

    private static final Pattern TELLING_NAME = Pattern.compile(
            "(?i).*(secret|password|passwd|pwd|(?<![a-z])pass|token|authorization|cookie|credentials?|(api|app|access|secret|private|sign).?key)");

    /** Each telling name has one of these. */
    private static final List<String> TELLING_WORDS =
            List.of("secret", "pass", "pwd", "token", "authorization", "cookie", "credential", "key");

    /** What follows a name in JSON, in a form or in XML, and then its value. */
    private static final Pattern NAMED_VALUE = Pattern.compile(
            "(\"\\s*+:\\s*+\")[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+|(=)[^&\\s\"<]++|(>(?:<!\\[CDATA\\[)?)[^<\\s][^<]*+");

    private static final int LONGEST_TELLING = 16;

    /** More than the sessions that one connection has open, with their signatures. */
    private static final int TOKENS_KEPT = 64;

    private final Set<String> credentials = new HashSet<>();
    private final Set<String> requestParts = new HashSet<>();
    private final Map<String, Deque<String>> tokens = new HashMap<>();
    private volatile Spellings all = Spellings.of(Stream.empty());

    /** The forms in which a server may echo some secrets. */
    private record Spellings(List<String> capitals, Pattern any) {
        static Spellings of(Stream<String> secrets) {
            List<String> forms = secrets.filter(secret -> secret.length() >= SHORTEST)
                    .flatMap(secret -> Stream.concat(escaped(secret), inBase64(secret)))
                    .distinct()
                    .sorted(Comparator.comparingInt(String::length).reversed())
                    .toList();
            // Any letter case: Jackyun signs, and so may echo, a lower-cased secret.
            String any = forms.stream().map(Pattern::quote).collect(Collectors.joining("|"));
            return new Spellings(
                    forms.stream().map(form -> form.toUpperCase(Locale.ROOT)).toList(),
                    Pattern.compile(any, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
        }

        private static Stream<String> escaped(String secret) {
            String json = Json.write(secret);
            String encoded = URLEncoder.encode(secret, UTF_8);
            return Stream.of(secret, encoded, encoded.replace("+", "%20"), json.substring(1, json.length() - 1));
        }

        /** The characters that it alone decides, at each of the three places where it can begin in a longer text. */
        private static Stream<String> inBase64(String secret) {
            return IntStream.range(0, 3)
                    .mapToObj(offset -> {
                        byte[] bytes = (" ".repeat(offset) + secret).getBytes(UTF_8);
                        String encoded = Base64.getEncoder().encodeToString(bytes);
                        return encoded.substring((4 * offset + 2) / 3, 4 * bytes.length / 3);
                    })
                    .filter(form -> form.length() >= 2 * SHORTEST);
        }

        String mask(String text) {
            // Hardly any text has one, and the pattern is slow to find that out.
            return !capitals.isEmpty() && capitals.stream().anyMatch(text.toUpperCase(Locale.ROOT)::contains)
                    ? any.matcher(text).replaceAll("***")
                    : text;
        }
    }

    /** Whether a header, a parameter or a variable of this name is likely to hold a secret. */
    public static boolean isTelling(String name) {
        return TELLING_NAME.matcher(name).matches();
    }

    public synchronized String add(String secret) {
        if (credentials.add(secret)) {
            respell();
        }
        return secret;
    }

    /** For a value that a request carries, and that may or may not be a secret. */
    synchronized void addRequestPart(String value) {
        if (requestParts.add(value)) {
            respell();
        }
    }

    /** For what a login gives. A service logs in again and again, so only a connection's latest are kept. */
    public synchronized String addToken(String connection, String token) {
        Deque<String> latest = tokens.computeIfAbsent(connection, any -> new ArrayDeque<>());
        latest.remove(token);
        latest.addFirst(token);
        if (latest.size() > TOKENS_KEPT) {
            latest.removeLast();
        }
        respell();
        return token;
    }

    private void respell() {
        all = Spellings.of(Stream.concat(Stream.of(credentials, requestParts), tokens.values().stream())
                .flatMap(Collection::stream));
    }

    /** For text that is stored and compared later, and so must not change with the requests that are in use. */
    public synchronized String maskCredentials(String text) {
        return Spellings.of(credentials.stream()).mask(text);
    }

    /** The JSON with its texts masked, and still JSON. */
    public String maskJson(String json) {
        return mask(json).equals(json) ? json : Json.keep(Values.mapTexts(Json.reread(json), this::mask));
    }

    /** For a body that another system has sent, which may have secrets that the project does not know. */
    public String maskBody(String body) {
        String text = mask(body);
        if (TELLING_WORDS.stream().noneMatch(text.toLowerCase(Locale.ROOT)::contains)) {
            return text;
        }
        return NAMED_VALUE.matcher(text).replaceAll(value -> {
            String before = text.substring(Math.max(0, value.start() - LONGEST_TELLING), value.start());
            return isTelling(StringUtils.normalizeSpace(before)) ? "$1$2$3***" : "$0";
        });
    }

    public Message mask(Message message) {
        return message.mapTexts(this::mask);
    }

    public String mask(String text) {
        return all.mask(text);
    }
}
