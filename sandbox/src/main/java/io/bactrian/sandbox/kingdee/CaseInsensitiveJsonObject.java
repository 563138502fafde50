package io.bactrian.sandbox.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.bactrian.sandbox.wire.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A JSON object read as Kingdee reads it: keys in any letter case, values as text, and empty text for unset. */
record CaseInsensitiveJsonObject(JsonNode node) {
    JsonNode get(String key) {
        JsonNode found = MissingNode.getInstance();
        for (Map.Entry<String, JsonNode> member : node.properties()) {
            if (member.getKey().equalsIgnoreCase(key)) {
                found = member.getValue();
            }
        }
        return found;
    }

    /** A value that may travel as JSON inside a string. */
    JsonNode embedded(String key) {
        JsonNode value = get(key);
        return value.isTextual() ? Json.parse(value.asText()) : value;
    }

    String text(String key) {
        JsonNode value = get(key);
        if (value.isContainerNode()) {
            throw malformed(key);
        }
        return value.asText("");
    }

    /** A whole number that is not negative; 0 if unset. */
    long count(String key) {
        String text = text(key).strip();
        if (!text.matches("\\d{0,18}")) {
            throw malformed(key);
        }
        return text.isEmpty() ? 0 : Long.parseLong(text);
    }

    boolean flag(String key, boolean unset) {
        return switch (text(key).toLowerCase(Locale.ROOT)) {
            case "" -> unset;
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw malformed(key);
        };
    }

    List<String> texts(String key) {
        JsonNode value = get(key);
        if (!value.isArray() && !text(key).isEmpty()) {
            throw malformed(key);
        }
        return value.valueStream().map(JsonNode::asText).toList();
    }

    CaseInsensitiveJsonObject object(String key) {
        if (!get(key).isObject()) {
            throw malformed(key);
        }
        return new CaseInsensitiveJsonObject(get(key));
    }

    List<CaseInsensitiveJsonObject> objects(String key) {
        JsonNode value = get(key);
        if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isObject)) {
            throw malformed(key);
        }
        return value.valueStream().map(CaseInsensitiveJsonObject::new).toList();
    }

    /** Internal ids, which travel as one text with commas. */
    List<Long> ids(String key) {
        String text = text(key);
        try {
            return text.isBlank()
                    ? List.of()
                    : Arrays.stream(text.split(",", -1))
                            .map(id -> Long.valueOf(id.strip()))
                            .toList();
        } catch (NumberFormatException e) {
            throw malformed(key);
        }
    }

    /** The message is invented. */
    static Refusal malformed(String key) {
        return new Refusal(MessageCode.BAD_PARAMETER, "参数" + key + "缺失或格式不正确");
    }
}
