package io.bactrian.sandbox.kingdee;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of record. Its primary key is not one of its fields. */
record Form(String id, String caption, String primaryKey, FormSection head, FormSection subHead, FormSection entry) {
    boolean isBill() {
        return head.field(Field.BILL_NUMBER).isPresent();
    }

    String numberKey() {
        return isBill() ? Field.BILL_NUMBER : Field.NUMBER;
    }

    /** The fields that a record has once: those of its head and its sub-head. */
    List<Field> fields() {
        return Stream.concat(head.fields().stream(), subHead.fields().stream()).toList();
    }

    Optional<Field> field(String key) {
        return head.field(key).or(() -> subHead.field(key));
    }

    Row blank() {
        Map<String, String> values = head.initialValues();
        values.putAll(subHead.initialValues());
        return new Row(0, values, List.of());
    }
}
