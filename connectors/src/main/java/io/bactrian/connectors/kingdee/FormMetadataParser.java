package io.bactrian.connectors.kingdee;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.kingdee.FormMetadata.Entity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads the reply of QueryBusinessInfo. */
final class FormMetadataParser {
    private static final String HEAD = "FBillHead";
    private static final int DATE_ELEMENT = 4;

    /** The kinds of field for who made or changed a record and when, and for its statuses. */
    private static final Set<Integer> KEPT_ELEMENTS = Set.of(17, 26, 27, 28, 40);

    private static final List<String> LINK_FIELDS =
            List.of("FRuleId", "FSTableName", "FSTableId", "FSBillId", "FSId", "FFlowId", "FFlowLineId");

    private FormMetadataParser() {}

    /** Nothing if the reply describes no form. */
    static Optional<FormMetadata> read(String form, JsonNode reply) {
        JsonNode info = reply.at("/Result/NeedReturnData");
        Map<String, Entity> entities = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        info.path("Entrys")
                .forEach(entry -> entities.put(text(entry, "Key"), entity(entry, text(info, "PkFieldName"))));
        Entity head = entities.get(HEAD);
        if (head == null || head.primaryKey().isEmpty()) {
            return Optional.empty();
        }
        head.ids().add(StringUtils.defaultIfEmpty(text(info, "MasterPKFieldName"), head.primaryKey()));
        for (JsonNode entry : info.path("Entrys")) {
            String key = text(entry, "Key");
            if (!key.equalsIgnoreCase(HEAD)) {
                Entity parent = entities.getOrDefault(text(entry, "ParentKey"), head);
                parent.below().put(key, requireNonNull(entities.get(key)));
            }
        }
        for (JsonNode link : info.at("/LinkSet/LinkEntitys")) {
            Entity parent = entities.getOrDefault(text(link, "ParentEntityKey"), head);
            parent.below().put(text(link, "Key"), link(link));
        }
        return Optional.of(new FormMetadata(form, head));
    }

    private static Entity entity(JsonNode entry, String formKey) {
        String lineId = StringUtils.defaultIfEmpty(text(entry, "EntryPkFieldName"), "FEntryID");
        Entity entity = text(entry, "Key").equalsIgnoreCase(HEAD)
                ? Entity.empty(FormMetadata.Kind.HEAD, formKey)
                : Entity.empty(kind(text(entry, "EntityType")), lineId);
        entity.ids().addAll(List.of(formKey, StringUtils.defaultIfEmpty(text(entry, "SeqFieldKey"), formKey)));
        for (JsonNode field : entry.path("Fields")) {
            String caption = field.at("/Name/0/Value").asText(text(field, "Name"));
            boolean required = field.path("MustInput").asInt() == 1;
            boolean kept = KEPT_ELEMENTS.contains(field.path("ElementType").asInt());
            entity.fields().put(text(field, "Key"), new FormMetadata.Field(type(field), caption, required, kept));
        }
        return entity;
    }

    /** A line's ties to its source bills. Each quantity that is written back has a twin for what the source offered. */
    private static Entity link(JsonNode description) {
        String key = text(description, "Key");
        Stream<String> writtenBack =
                description.path("WriteBackFieldKeys").valueStream().map(JsonNode::asText);
        Entity link = Entity.empty(FormMetadata.Kind.ENTRY, "FLinkId");
        Stream.concat(LINK_FIELDS.stream(), writtenBack.flatMap(name -> Stream.of(name, name + "Old")))
                .forEach(name -> link.fields().put(key + "_" + name, FormMetadata.Field.of(FormMetadata.Type.OTHER)));
        return link;
    }

    private static FormMetadata.Kind kind(String entityType) {
        if (entityType.equals("SubHeadEntity")) {
            return FormMetadata.Kind.SUB_HEAD;
        }
        return entityType.endsWith("EntryEntity") ? FormMetadata.Kind.ENTRY : FormMetadata.Kind.UNSTATED;
    }

    private static FormMetadata.Type type(JsonNode field) {
        String refersTo = text(field, "LookUpObjectFormId");
        if (!refersTo.isEmpty()) {
            return refersTo.matches("(?i)BD_FLEX\\w*DETAIL\\w*")
                    ? FormMetadata.Type.FLEXIBLE
                    : FormMetadata.Type.REFERENCE;
        }
        // SQL Server's numbers for nvarchar, varchar, decimal and datetime.
        return switch (field.path("FieldType").asInt()) {
            case 231, 167 -> FormMetadata.Type.TEXT;
            case 106 -> FormMetadata.Type.NUMBER;
            case 61 ->
                field.path("ElementType").asInt() == DATE_ELEMENT ? FormMetadata.Type.DATE : FormMetadata.Type.TIME;
            default -> FormMetadata.Type.OTHER;
        };
    }

    private static String text(JsonNode node, String name) {
        return node.path(name).asText("").strip();
    }
}
