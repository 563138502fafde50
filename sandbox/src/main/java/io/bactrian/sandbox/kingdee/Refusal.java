package io.bactrian.sandbox.kingdee;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import org.jspecify.annotations.Nullable;

/** A business failure: of one record if a batch catches it, else of the whole request. */
final class Refusal extends RuntimeException {

    private final int code;
    private final @Nullable String fieldName;

    Refusal(int code, String message) {
        this(code, null, message);
    }

    Refusal(int code, @Nullable String fieldName, String message) {
        super(message);
        this.code = code;
        this.fieldName = fieldName;
    }

    int code() {
        return code;
    }

    ObjectNode asError(int index) {
        return Json.object()
                .put("FieldName", fieldName)
                .put("Message", getMessage())
                .put("DIndex", index);
    }
}
