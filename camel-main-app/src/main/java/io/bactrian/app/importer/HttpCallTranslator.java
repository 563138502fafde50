package io.bactrian.app.importer;

import java.util.Locale;
import java.util.Map;

/** The address and verb of a source or target that is not a known vendor's. */
final class HttpCallTranslator {
    private HttpCallTranslator() {}

    static void place(QeasyMetadata metadata, Map<String, Object> settings, ImportProblems notes) {
        String path = metadata.api().replaceFirst("^(https?://[^/]+)?/?", "/");
        notes.warn("qeasy.taken-path-connection-called", metadata.api(), path);
        if (path.contains("{{")) {
            notes.refuse("qeasy.api-placeholder-path-not", metadata.api());
        }
        settings.put("path", new TranslatedValue.Constant(path).setting());
        String method = metadata.get("method").asText("").toUpperCase(Locale.ROOT);
        if (method.matches("GET|POST|PUT|PATCH|DELETE")) {
            settings.put("method", method);
        } else {
            notes.refuse("qeasy.api-method-missing-not", metadata.api(), method);
        }
    }
}
