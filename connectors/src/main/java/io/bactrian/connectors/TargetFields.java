package io.bactrian.connectors;

import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * The fields that a target really has.
 *
 * @param closed whether it takes no others
 * @param fillsRequired whether it fills some required fields by itself, and does not say which
 */
public record TargetFields(List<Field> all, boolean closed, boolean fillsRequired) {
    public TargetFields(List<Field> all, boolean closed) {
        this(all, closed, false);
    }

    /**
     * @param name dotted below a sub-head or an entry
     * @param reference whether it is mapped by a number, as in NAME.FNumber
     */
    public record Field(String name, String caption, boolean required, boolean reference) {
        /** Whether a mapped name is this field, or a way to name what it refers to. */
        public boolean isGivenBy(String mapped) {
            return mapped.equalsIgnoreCase(name) || isInside(mapped, name);
        }

        public String suggestion() {
            return reference ? name + ".FNumber" : name;
        }
    }

    private static boolean isInside(String inner, String outer) {
        return inner.regionMatches(true, 0, outer + ".", 0, outer.length() + 1);
    }

    public Optional<Field> find(String mapped) {
        return all.stream().filter(field -> field.isGivenBy(mapped)).findFirst();
    }

    /** Whether it is a field, or an entry that is mapped whole. */
    public boolean knows(String mapped) {
        return !closed || all.stream().anyMatch(field -> field.isGivenBy(mapped) || isInside(field.name, mapped));
    }

    /** The fields of a sub-head or an entry are wanted only once some of them are mapped by name. */
    public List<Field> missingFrom(List<String> mapped) {
        return all.stream()
                .filter(field -> field.required && mapped.stream().noneMatch(field::isGivenBy))
                .filter(field -> !field.name.contains(".")
                        || mapped.stream()
                                .anyMatch(name -> isInside(name, StringUtils.substringBeforeLast(field.name, "."))))
                .toList();
    }

    /** Those of an entry, under their own names. */
    public TargetFields inside(String entry) {
        int start = entry.length() + 1;
        List<Field> inner = all.stream()
                .filter(field -> isInside(field.name, entry))
                .map(field -> new Field(field.name.substring(start), field.caption, field.required, field.reference))
                .toList();
        return new TargetFields(inner, closed, fillsRequired);
    }
}
