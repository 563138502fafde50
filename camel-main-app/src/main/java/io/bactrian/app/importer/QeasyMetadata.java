package io.bactrian.app.importer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** One of a job's two documents. */
public record QeasyMetadata(JsonNode json) {
    enum Vendor {
        JACKYUN,
        KINGDEE,
        HTTP;

        String connection() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final List<String> COMMON_KEYS = List.of(
            "api",
            "method",
            "type",
            "effect",
            "id",
            "number",
            "name",
            "idCheck",
            "request",
            "otherRequest",
            "response",
            "autoFillResponse");

    static QeasyMetadata read(String file) {
        JsonNode json;
        try {
            // From bytes, so that a byte order mark is understood.
            json = Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(Files.readAllBytes(Path.of(file)));
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new ConfigException("qeasy.no-such-file", file);
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            String reason = e.getOriginalMessage().split(" \\(", 2)[0];
            throw new ConfigException("qeasy.not-json-utf", file, line, reason);
        } catch (IOException e) {
            throw new ConfigException("qeasy.cannot-be-read", file, Message.from(e));
        }
        if (!json.path("api").isTextual()) {
            throw new ConfigException("qeasy.not-qeasy-metadata-json", file);
        }
        return new QeasyMetadata(json);
    }

    /** Qeasy's editor leaves unused keys behind, empty. */
    static boolean given(JsonNode value) {
        return value.isContainerNode() ? !value.isEmpty() : !value.asText("").isEmpty();
    }

    /** Names come as a list, or as one text with commas. */
    static List<String> names(JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .map(name -> name.isContainerNode() ? name.toString() : name.asText(""))
                .flatMap(name -> Stream.of(name.split(",", -1)))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    static int count(String text) {
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw new UntranslatableException("qeasy.not-count", text);
        }
        return Integer.parseInt(text);
    }

    void checkKeys(String side, String effect, ImportProblems notes, String... own) {
        Set<String> known = new HashSet<>(COMMON_KEYS);
        known.addAll(List.of(own));
        notes.refuseOtherKeys(Message.text(side), json, known);
        if (given(get("effect")) && !get("effect").asText().equalsIgnoreCase(effect)) {
            notes.refuse("qeasy.effect-not-files-swapped", side, get("effect"), effect);
        }
    }

    JsonNode get(String key) {
        return json.path(key);
    }

    String api() {
        return get("api").asText();
    }

    List<QeasyField> fields() {
        return Stream.of("request", "otherRequest")
                .flatMap(list -> QeasyField.all(get(list)).stream())
                .toList();
    }

    /** The metadata does not name its platform, so the operation has to tell. */
    Vendor vendor() {
        if (api().matches("(?i)executeBillQuery|batchSave")
                || fields().stream().anyMatch(field -> field.is("FormId"))) {
            return Vendor.KINGDEE;
        }
        return api().matches("(erp|oms|wms)(-\\w+)?(\\.[\\w-]+)+") ? Vendor.JACKYUN : Vendor.HTTP;
    }
}
