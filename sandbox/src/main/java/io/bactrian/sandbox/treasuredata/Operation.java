package io.bactrian.sandbox.treasuredata;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The endpoints under /v3. Each star stands for one argument. */
enum Operation {
    CREATE_TABLE("POST", "table/create", "/*/*/log"),
    SHOW_TABLE("GET", "table/show", "/*/*"),
    APPEND_SCHEMA("POST", "table/append-schema", "/*/*"),
    UPDATE_SCHEMA("POST", "table/update-schema", "/*/*"),
    IMPORT("PUT", "table/import_with_id", "/*/*/*/msgpack\\.gz"),
    CREATE_BULK("POST", "bulk_import/create", "/*/*/*"),
    UPLOAD_PART("PUT", "bulk_import/upload_part", "/*/*"),
    FREEZE("POST", "bulk_import/freeze", "/*"),
    PERFORM("POST", "bulk_import/perform", "/*"),
    COMMIT("POST", "bulk_import/commit", "/*"),
    SHOW_BULK("GET", "bulk_import/show", "/*"),
    DELETE_BULK("POST", "bulk_import/delete", "/*"),
    ERROR_RECORDS("GET", "bulk_import/error_records", "/*");

    final String method;
    final String label;
    private final Pattern pattern;

    Operation(String method, String label, String arguments) {
        this.method = method;
        this.label = label;
        this.pattern = Pattern.compile("/v3/" + label + arguments.replace("*", "([^/]+)"));
    }

    static Operation labelled(String label) {
        return Arrays.stream(values())
                .filter(operation -> operation.label.equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No operation is called " + label));
    }

    static Optional<Operation> at(String path) {
        return Arrays.stream(values())
                .filter(operation -> operation.pattern.matcher(path).matches())
                .findFirst();
    }

    List<String> arguments(String path) {
        Matcher matcher = pattern.matcher(path);
        int count = matcher.matches() ? matcher.groupCount() : 0;
        return IntStream.rangeClosed(1, count).mapToObj(matcher::group).toList();
    }
}
