package io.bactrian.app.console.web;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.util.Map;

/** What was typed into some fields of a form cannot be used. Each reason is shown beside its field. */
public final class FieldException extends MessageException {
    private final transient Map<String, Message> byField;

    public FieldException(String field, Message reason) {
        this(Map.of(field, reason));
    }

    public FieldException(Map<String, Message> byField) {
        super(Message.join("\n", byField.values()));
        this.byField = byField;
    }

    public Map<String, Message> byField() {
        return byField;
    }
}
