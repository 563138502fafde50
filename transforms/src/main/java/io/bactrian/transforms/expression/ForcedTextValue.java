package io.bactrian.transforms.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code text()} gives: text that a comparison must not read as a number or a time. It never leaves its expression. */
record ForcedTextValue(String text) {
    static @Nullable Object unwrap(@Nullable Object value) {
        if (value instanceof List<?> list
                && list.stream().anyMatch(item -> item instanceof ForcedTextValue || item instanceof List)) {
            return list.stream().map(ForcedTextValue::unwrap).toList();
        }
        return value instanceof ForcedTextValue plain ? plain.text : value;
    }
}
