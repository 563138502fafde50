package io.bactrian.transforms.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Every function that an expression can call. Positions count characters from 0. */
public final class Functions {
    private static final Map<String, BuiltInFunction> ALL = new TreeMap<>();

    static {
        text();
        numbers();
        dates();
        lists();
        encodings();
    }

    private Functions() {}

    public static List<String> signatures() {
        return ALL.values().stream().map(BuiltInFunction::signature).toList();
    }

    static BuiltInFunction named(String name) {
        BuiltInFunction function = ALL.get(name);
        if (function == null) {
            throw new RecordException("expression.no-function", name, SpellingSuggester.suggest(name, ALL.keySet()));
        }
        return function;
    }

    private static void text() {
        define("text(value)", a -> new ForcedTextValue(a.text(0)));
        define("trim(text)", a -> a.text(0).strip());
        define("upper(text)", a -> a.text(0).toUpperCase(Locale.ROOT));
        define("lower(text)", a -> a.text(0).toLowerCase(Locale.ROOT));
        define("left(text, count)", a -> part(a.text(0), 0, a.count(1)));
        define("right(text, count)", a -> part(a.text(0), length(a.text(0)) - a.count(1), Integer.MAX_VALUE));
        define(
                "substring(text, from, to?)",
                a -> part(a.text(0), a.count(1), a.has(2) ? a.count(2) : Integer.MAX_VALUE));
        define("replace(text, old, new)", a -> a.text(0).replace(a.text(1), a.text(2)));
        define("padLeft(text, width, fill)", Functions::padLeft);
        define("split(text, separator)", a -> List.of(a.text(0).split(Pattern.quote(a.text(1)), -1)));
        defineForNull("startsWith(text, start)", a -> a.text(0).startsWith(a.text(1)));
        defineForNull("endsWith(text, end)", a -> a.text(0).endsWith(a.text(1)));
        defineForNull("matches(text, pattern)", a -> BoundedRegex.matches(a.text(0), a.text(1)));
        defineForNull("empty(value)", a -> a.value(0) instanceof String text ? text.isBlank() : size(a.value(0)) == 0);
    }

    private static void numbers() {
        define("number(value)", a -> Values.asWrittenNumber(a.value(0)).orElseGet(() -> a.number(0)));
        define("abs(number)", a -> a.number(0).signum() < 0 ? ExactQuotient.negated(a.number(0)) : a.number(0));
        define("round(number, places?)", a -> rounded(a, RoundingMode.HALF_UP));
        define("floor(number, places?)", a -> rounded(a, RoundingMode.FLOOR));
        define("ceil(number, places?)", a -> rounded(a, RoundingMode.CEILING));
        defineForNull("min(a, b)", a -> a.number(0).min(a.number(1)));
        defineForNull("max(a, b)", a -> a.number(0).max(a.number(1)));
    }

    private static void dates() {
        defineForTime(
                "date(time, format?, zone?)", a -> a.has(1) ? a.datePattern().format(a.time(0)) : a.time(0));
        defineForTime(
                "parseDate(text, format, zone?)",
                a -> a.datePattern().parse(a.text(0)).withZoneSameInstant(a.zone()));
        defineForTime("addMonths(time, count)", a -> a.time(0).plusMonths(a.whole(1)));
        defineForTime("addDays(time, count)", a -> a.time(0).plusDays(a.whole(1)));
        defineForTime("addHours(time, count)", a -> a.time(0).plusHours(a.whole(1)));
        defineForTime("addSeconds(time, count)", a -> a.time(0).plusSeconds(a.whole(1)));
        defineForTime("epochSeconds(time)", a -> a.time(0).toEpochSecond());
        defineForTime("epochMillis(time)", a -> a.time(0).toInstant().toEpochMilli());
        defineForTime("fromEpochMillis(number)", a -> Times.fromMilliseconds(a.whole(0), a.zone()));
    }

    private static void lists() {
        defineForNull("size(value)", a -> size(a.value(0)));
        defineForNull(
                "contains(textOrList, value)",
                a -> a.value(0) instanceof List<?> list
                        ? list.stream()
                                .anyMatch(item -> new Comparisons(a.zone())
                                        .same(item, a.values().get(1)))
                        : a.text(0).contains(a.text(1)));
        define("at(list, index)", a -> a.count(1) < a.list(0).size() ? a.list(0).get(a.count(1)) : null);
        define(
                "pluck(list, field)",
                a -> a.list(0).stream().map(item -> field(item, a.text(1))).toList());
        define("find(list, field, value)", a -> matching(a).findFirst().orElse(null));
        define("findOne(list, field, value)", Functions::findOne);
        define(
                "only(object, field)",
                a -> Collections.singletonMap(
                        a.text(1),
                        Template.field(a.text(1))
                                .apply(EvaluationScope.of(Map.of()).with(object(a.value(0))))));
        define("without(object, field)", Functions::without);
        define("sum(list)", a -> a.list(0).stream().map(Values::number).reduce(BigDecimal.ZERO, ExactQuotient::sum));
        define("sortedPairs(object, between, separator)", Functions::sortedPairs);
        define(
                "join(list, separator)",
                a -> a.list(0).stream().map(Values::text).collect(Collectors.joining(a.text(1))));
    }

    private static void encodings() {
        defineForNull("toJson(value)", a -> Json.write(Template.plain(a.value(0))));
        define("fromJson(text)", a -> Json.read(a.text(0)));
        define("md5(text, encoding?)", a -> encoded(Digests.of("MD5", a.text(0)), a, 1));
        define("sha1(text, encoding?)", a -> encoded(Digests.of("SHA-1", a.text(0)), a, 1));
        define("sha256(text, encoding?)", a -> encoded(Digests.of("SHA-256", a.text(0)), a, 1));
        for (String digest : List.of("Md5", "Sha1", "Sha256")) {
            define(
                    "hmac" + digest + "(text, key, encoding?)",
                    a -> encoded(
                            Digests.hmac(
                                    "Hmac" + digest,
                                    a.text(1).getBytes(UTF_8),
                                    a.text(0).getBytes(UTF_8)),
                            a,
                            2));
        }
        define("aesEcb(text, key, encoding?)", a -> encoded(aesEcb(a.text(0), a.text(1)), a, 2));
        define(
                "uuid(text)",
                a -> UUID.nameUUIDFromBytes(a.text(0).getBytes(UTF_8))
                        .toString()
                        .replaceFirst("(?<=^.{14})3", "4"));
        define("hex(text)", a -> HexFormat.of().formatHex(a.text(0).getBytes(UTF_8)));
        define("urlEncode(text)", a -> URLEncoder.encode(a.text(0), UTF_8).replace("+", "%20"));
        define("base64(text)", a -> Base64.getEncoder().encodeToString(a.text(0).getBytes(UTF_8)));
    }

    /** Some APIs sign with it. It keeps nothing secret. */
    @SuppressWarnings("InsecureCryptoUsage")
    private static byte[] aesEcb(String text, String key) {
        try {
            Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key.getBytes(UTF_8), "AES"));
            return cipher.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new RecordException("expression.aes-key-length");
        }
    }

    private static Stream<?> matching(FunctionArguments arguments) {
        return arguments.list(0).stream()
                .filter(item -> arguments.value(2) != null
                        && new Comparisons(arguments.zone())
                                .same(
                                        field(item, arguments.text(1)),
                                        arguments.values().get(2)));
    }

    private static Object findOne(FunctionArguments arguments) {
        List<?> found = matching(arguments).toList();
        if (found.size() != 1) {
            throw new RecordException(
                    "expression.list-has-not-one",
                    found.size(),
                    arguments.text(1),
                    Values.describe(arguments.value(2)));
        }
        return found.get(0);
    }

    private static String encoded(byte[] digest, FunctionArguments arguments, int encoding) {
        String name = arguments.has(encoding) ? arguments.text(encoding).toLowerCase(Locale.ROOT) : "hex";
        return switch (name) {
            case "hex" -> HexFormat.of().formatHex(digest);
            case "base64" -> Base64.getEncoder().encodeToString(digest);
            default -> throw new RecordException("expression.encoding-hex-or-base64", name);
        };
    }

    private static Map<String, @Nullable Object> without(FunctionArguments arguments) {
        Map<String, @Nullable Object> fields = object(arguments.value(0)).fields();
        fields.remove(arguments.text(1));
        return fields;
    }

    /** A null first argument gives null. */
    private static void define(String signature, BuiltInFunction.Body body) {
        defineForNull(signature, a -> a.values().get(0) == null ? null : body.apply(a));
    }

    private static void defineForNull(String signature, BuiltInFunction.Body body) {
        BuiltInFunction function = new BuiltInFunction(signature, body);
        ALL.put(function.name(), function);
    }

    /** APIs send "" for a time that has not come yet. */
    private static void defineForTime(String signature, BuiltInFunction.Body body) {
        define(signature, a -> a.text(0).isBlank() ? null : body.apply(a));
    }

    /** The text that most Chinese gateways sign: each name and value, in order of name, without the null ones. */
    private static String sortedPairs(FunctionArguments arguments) {
        Map<String, @Nullable Object> sorted =
                new TreeMap<>(object(arguments.value(0)).fields());
        return sorted.entrySet().stream()
                .filter(field -> field.getValue() != null)
                .map(field -> field.getKey() + arguments.text(1) + Values.text(field.getValue()))
                .collect(Collectors.joining(arguments.text(2)));
    }

    private static BigDecimal rounded(FunctionArguments arguments, RoundingMode mode) {
        return ExactQuotient.rounded(arguments.number(0), arguments.has(1) ? arguments.count(1) : 0, mode);
    }

    private static @Nullable Object field(@Nullable Object item, String name) {
        return new ExpressionOperand.Field(List.of(name), ExpressionOperand.Field.IfAbsent.NULL)
                .value(EvaluationScope.of(Map.of()).with(object(item)));
    }

    private static Row object(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            return Row.of(fields);
        }
        throw new RecordException("expression.has-no-fields", Values.describe(value));
    }

    private static int size(@Nullable Object value) {
        return Values.asList(value).map(List::size).orElseGet(() -> length(Values.text(value)));
    }

    private static String padLeft(FunctionArguments arguments) {
        if (arguments.text(2).isEmpty()) {
            throw new RecordException("expression.padleft-needs-character-fill");
        }
        int missing = Math.max(0, arguments.count(1) - length(arguments.text(0)));
        String fill = arguments.text(2).repeat(missing / length(arguments.text(2)) + 1);
        return part(fill, 0, missing) + arguments.text(0);
    }

    /** By code points, so that a cut never halves a rare character or an emoji. */
    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String part(String text, int from, int to) {
        int end = Math.min(to, length(text));
        int start = Math.max(0, Math.min(from, end));
        return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
    }
}
