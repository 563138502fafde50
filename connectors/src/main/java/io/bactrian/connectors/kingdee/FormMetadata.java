package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.TargetFields;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A form's fields at every depth. Names are found in any letter case.
 *
 * @param head with the sub-heads and entries below it
 */
record FormMetadata(String id, Entity head) {
    enum Type {
        TEXT,
        NUMBER,
        /** It keeps no time of day. */
        DATE,
        TIME,
        /** To other master data, by its number. */
        REFERENCE,
        /** A bin, an auxiliary property or a voucher's dimensions. */
        FLEXIBLE,
        /** A flag, a whole number or a one-letter choice. */
        OTHER,
        UNSTATED
    }

    enum Kind {
        HEAD,
        SUB_HEAD,
        ENTRY,
        /** Sent as a list, or as an object. */
        UNSTATED
    }

    /** @param keptByKingdee whether a save may leave it as it is, like a status */
    record Field(Type type, String caption, boolean required, boolean keptByKingdee) {
        static Field of(Type type) {
            return new Field(type, "", false, false);
        }

        private TargetFields.Field describe(String path) {
            return new TargetFields.Field(path, caption, required && !keptByKingdee, type == Type.REFERENCE);
        }
    }

    /** @param ids the keys that a save takes beside the fields */
    record Entity(Kind kind, String primaryKey, Set<String> ids, Map<String, Field> fields, Map<String, Entity> below) {
        static Entity empty(Kind kind, String primaryKey) {
            Entity entity = new Entity(
                    kind,
                    primaryKey,
                    new TreeSet<>(String.CASE_INSENSITIVE_ORDER),
                    new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                    new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
            entity.ids.add(primaryKey);
            return entity;
        }

        private Stream<TargetFields.Field> describe(String prefix) {
            return Stream.concat(
                    fields.entrySet().stream().map(field -> field.getValue().describe(prefix + field.getKey())),
                    below.entrySet().stream()
                            .flatMap(inner -> inner.getValue().describe(prefix + inner.getKey() + ".")));
        }
    }

    String primaryKey() {
        return head.primaryKey();
    }

    TargetFields described() {
        return new TargetFields(head.describe("").toList(), true, true);
    }

    /** The fields, at any depth, that have this key or this caption. */
    Stream<TargetFields.Field> withName(String name) {
        return head.describe("")
                .filter(field ->
                        StringUtils.substringAfterLast("." + field.name(), ".").equalsIgnoreCase(name)
                                || field.caption().equals(name));
    }

    /**
     * The cure for a name that an entity lacks: the same name at another depth, a field's caption, or a near spelling.
     *
     * @param prefix the entity's path
     */
    Message suggest(Entity entity, String prefix, String name) {
        List<String> own = Stream.concat(entity.fields().keySet().stream(), entity.below().keySet().stream())
                .toList();
        return withName(name)
                .min(Comparator.comparing(field -> !field.name().startsWith(prefix)))
                .map(TargetFields.Field::name)
                .or(() -> SpellingSuggester.nearest(name, own).map(near -> prefix + near))
                .map(known -> Message.of("settings.did-you-mean", known))
                .or(() -> SpellingSuggester.nearestHoweverFar(name, own)
                        .map(far -> Message.of("kingdee.the-nearest-is", prefix, far)))
                .orElse(Message.of("kingdee.check-its-spelling"));
    }
}
