package io.bactrian.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.settings.SecretMasker;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.core5.net.WWWFormCodec;

/** A request or a reply as text: whole, less what looks like a secret; or in outline, with no value at all. */
record WireLogFormatter(
        String direction,
        String headline,
        String query,
        Map<String, String> headers,
        String contentType,
        Supplier<String> body) {
    private static final String HIDDEN = "***";
    private static final int MOST_CHARACTERS = 200_000;

    /** Any other header may carry a credential under a name of the vendor's choosing. */
    private static final Pattern PLAIN_HEADER =
            Pattern.compile("(?i)accept|content-(type|length|encoding)|date|retry-after|server|x-ratelimit-.*");

    private static final Pattern SIGNATURE = Pattern.compile("(?i).*(sign|signature|session.?id)");
    private static final Pattern JSON_MEMBER =
            Pattern.compile("(\"([^\"\\\\]{1,100}+)\"\\s*+:\\s*+)\"(?:[^\"\\\\]++|\\\\.)*+\"");

    /** In an outline, these say how a call went or what a form is like, and are no record's data. */
    private static final Set<String> TELLING = Set.of(
            "subCode",
            "MsgCode",
            "IsSuccess",
            "LoginResultType",
            "errcode",
            "formid",
            "FormId",
            "FieldKeys",
            "EntityType",
            "PkFieldName",
            "EntryPkFieldName");

    /** Any other name may itself be a value, as in an object that is keyed by order numbers. */
    private static final Pattern FIELD_NAME = Pattern.compile("[A-Za-z_]{2,60}\\d?|F\\w+__FF\\w+");

    private static final int MOST_NAMES = 200;

    static WireLogFormatter of(HttpRequest request) {
        String headline = request.method() + " " + request.path();
        String contentType = request.body().map(HttpRequest.Body::contentType).orElse("");
        Supplier<String> body = () -> request.body().map(WireLogFormatter::text).orElse("");
        return new WireLogFormatter("> ", headline, request.query(), request.headers(), contentType, body);
    }

    static WireLogFormatter of(HttpReply reply) {
        return new WireLogFormatter("< ", "HTTP " + reply.status(), "", reply.headers(), "", reply::text);
    }

    private static String text(HttpRequest.Body body) {
        byte[] bytes = body.bytes();
        return body.contentType().contains("octet-stream") ? "(" + bytes.length + " bytes)" : new String(bytes, UTF_8);
    }

    /** Masked before it is cut, so that no half of a secret is left. */
    String whole(SecretMasker secrets) {
        String text = contentType.contains("form-urlencoded") ? fields(body.get()) : withoutSecrets(body.get());
        String first = headline + (query.isEmpty() ? "" : "?" + fields(query));
        return lines(first, StringUtils.abbreviate(secrets.mask(text), MOST_CHARACTERS));
    }

    /** A path may hold a key or a tenant's name, so only its words are kept. */
    String outline() {
        return lines(
                headline.replaceAll("/(?![A-Za-z_.]+(/|$))[^/]+", "/" + HIDDEN)
                        + (query.isEmpty() ? "" : "?" + formOutline(query)),
                contentType.contains("form-urlencoded") ? formOutline(body.get()) : outline(body.get()));
    }

    private String lines(String first, String text) {
        List<String> lines = new ArrayList<>(List.of(first));
        headers.forEach((name, value) -> {
            if (!name.startsWith("Camel")) {
                lines.add(name + ": " + (PLAIN_HEADER.matcher(name).matches() ? value : HIDDEN));
            }
        });
        text.lines().forEach(lines::add);
        return direction + String.join("\n" + direction, lines);
    }

    /** Decoded, to be read. */
    private static String fields(String encoded) {
        return form(encoded, (name, value) -> isSecret(name) ? HIDDEN : withoutSecrets(Objects.toString(value, "")));
    }

    private static String formOutline(String encoded) {
        return form(encoded, (name, value) -> name.equals("method") ? value : outline(Objects.toString(value, "")));
    }

    private static String form(String encoded, BinaryOperator<String> shown) {
        return WWWFormCodec.parse(encoded, UTF_8).stream()
                .map(field -> field.getName() + "=" + shown.apply(field.getName(), field.getValue()))
                .collect(Collectors.joining("&"));
    }

    private static boolean isSecret(String name) {
        return SecretMasker.isTelling(name) || SIGNATURE.matcher(name).matches();
    }

    private static String withoutSecrets(String json) {
        return JSON_MEMBER
                .matcher(json)
                .replaceAll(member -> Matcher.quoteReplacement(
                        isSecret(member.group(2)) ? member.group(1) + '"' + HIDDEN + '"' : member.group()));
    }

    private static String outline(String text) {
        try {
            return text.isBlank() ? "" : outline(Json.MAPPER.readTree(text), 0).toString();
        } catch (JsonProcessingException e) {
            return "(" + text.length() + " characters, not JSON)";
        }
    }

    /** Of a list, the first element and the count. */
    private static JsonNode outline(JsonNode node, int depth) {
        if (node.isArray()) {
            ArrayNode list = Json.MAPPER.createArrayNode();
            node.valueStream().limit(1).forEach(first -> list.add(outline(first, depth + 1)));
            return node.size() > 1 ? list.add("(" + node.size() + " in all)") : list;
        }
        if (node.isObject()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            node.propertyStream().limit(MOST_NAMES).forEach(member -> {
                String name = member.getKey();
                JsonNode value = member.getValue();
                boolean isCode = depth == 0 && name.equals("code") && value.isInt();
                boolean telling = value.isValueNode() && (TELLING.contains(name) || isCode);
                String shownName = FIELD_NAME.matcher(name).matches() ? name : HIDDEN;
                object.set(shownName, telling ? value : outline(value, depth + 1));
            });
            return object;
        }
        return node.isNull()
                ? node
                : TextNode.valueOf("(" + node.getNodeType().name().toLowerCase(Locale.ROOT) + ")");
    }
}
