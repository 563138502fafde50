package io.bactrian.sandbox.kingdee;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * QueryBusinessInfo, in the shape of real replies: no field names a default, and MustInput is 1 for many that the server
 * fills. Invented: the ids and the names of tables, and how a flexible field and a sub-entry are described.
 */
final class FormMetadataQuery {
    private static final String LONG_KEY = "System.Int64, mscorlib";
    private static final List<String> WRITES =
            List.of("Save", "BatchSave", "Submit", "Audit", "UnAudit", "CancelAssign", "Delete");
    private static final List<String> READS = List.of("ExecuteBillQuery", "QueryBusinessInfo");
    private final Set<String> unlisted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** SQL Server's number for the column's type, and the form designer's for the kind of field. */
    private record TypeCodes(
            int column, int element, @Nullable String refersTo) {}

    void unlist(String field) {
        unlisted.add(field);
    }

    JsonNode describe(Form form) {
        boolean owned = form.field(Field.USE_ORGANISATION).isPresent();
        ObjectNode info = Json.object().put("Id", form.id()).set("Name", localised(form.caption()));
        ArrayNode entities = info.putArray("Entrys");
        entities.add(describe(form.head(), "HeadEntity").put("EntryPkFieldName", form.primaryKey()));
        if (form.subHead().exists()) {
            entities.add(describe(form.subHead(), "SubHeadEntity"));
        }
        if (form.entry().exists()) {
            entities.add(describe(form.entry(), "EntryEntity").put("SeqFieldKey", "FSeq"));
        }
        ArrayNode links = Json.array();
        for (Field field : form.entry().fields()) {
            if (field.type() instanceof FieldType.SubEntry below) {
                entities.add(describe(below.rows(), "SubEntryEntity")
                        .put("ParentKey", form.entry().key()));
            } else if (field.type() instanceof FieldType.SourceLines sources) {
                ObjectNode link = links.addObject()
                        .put("ParentEntityKey", form.entry().key())
                        .put("Key", field.key())
                        .put("TableName", table(form.entry()) + "_LK");
                sources.writeBackFields().forEach(link.putArray("WriteBackFieldKeys")::add);
            }
        }
        ArrayNode operations = info.putArray("Operations");
        List<String> ofOwned = owned ? List.of("Forbid", "Enable", "Allocate") : List.of();
        Stream.of(WRITES, READS, ofOwned).flatMap(List::stream).forEach(name -> {
            ObjectNode operation = operations.addObject().put("OperationId", 0);
            operation.put("OperationNumber", name).set("OperationName", localised(name));
        });
        info.put("MasterPKFieldName", owned ? "FMasterId" : null)
                .put("PkFieldName", form.primaryKey())
                .put("PkFieldType", LONG_KEY)
                .putObject("LinkSet")
                .put("IsNeedLinkTable", !links.isEmpty())
                .set("LinkEntitys", links.isEmpty() ? null : links);
        return new ResponseStatus().reply(Json.object().set("NeedReturnData", info));
    }

    private ObjectNode describe(FormSection entity, String kind) {
        ObjectNode info = Json.object()
                .put("Id", UUID.nameUUIDFromBytes(entity.key().getBytes(UTF_8)).toString())
                .put("Key", entity.key())
                .<ObjectNode>set("Name", localised(entity.key()))
                .put("TableName", table(entity))
                .putNull("ParentKey")
                .put("EntryName", property(entity.key()))
                .put("EntryPkFieldName", entity.primaryKey())
                .put("PkFieldType", LONG_KEY);
        ArrayNode fields = info.putArray("Fields");
        entity.fields().stream()
                .filter(field -> field.rows().isEmpty() && !unlisted.contains(field.key()))
                .forEach(field -> fields.add(describe(field, entity)));
        return info.put("EntityType", kind).putNull("SeqFieldKey");
    }

    private static JsonNode describe(Field field, FormSection entity) {
        TypeCodes codes = codes(field);
        boolean required = field.input() == Field.Input.REQUIRED || field.key().equals(Field.STATUS);
        ObjectNode info = Json.object()
                .put("Key", field.key())
                .<ObjectNode>set("Name", localised(field.caption()))
                .put("FieldName", field.key().toUpperCase(Locale.ROOT))
                .put("PropertyName", property(field.key()))
                .put("FieldType", codes.column())
                .put("EntityKey", entity.key())
                .put("TableName", table(entity))
                .put("ElementType", codes.element())
                .put("MustInput", required ? 1 : 0)
                .put("LookUpObjectFormId", codes.refersTo())
                .put("LookUpObjectID", codes.refersTo())
                .putNull("EnumObjectId")
                .putNull("Extends")
                .putNull("ControlFieldKey")
                .putNull("GroupFieldTableName");
        if (field.type() instanceof FieldType.Choice choice) {
            ArrayNode values = info.putArray("Extends");
            for (String value : choice.values()) {
                ObjectNode item = values.addObject().put("Value", value).put("Caption", value);
                item.put("Seq", values.size()).put("Invalid", false);
            }
        }
        return info;
    }

    private static TypeCodes codes(Field field) {
        FieldType type = field.type();
        if (type instanceof FieldType.Reference reference) {
            return new TypeCodes(
                    127, field.isOrganisation() ? 7 : 13, reference.catalog().formId());
        }
        if (type instanceof FieldType.Link link) {
            return new TypeCodes(127, 13, link.form().id());
        }
        if (type instanceof FieldType.Flexible flexible) {
            return new TypeCodes(56, 130, flexible.formId());
        }
        if (type instanceof FieldType.Choice) {
            return new TypeCodes(167, field.input() == Field.Input.SYSTEM ? 40 : 9, null);
        }
        if (type instanceof FieldType.Time) {
            return new TypeCodes(61, field.key().equals(Field.CREATED) ? 26 : 28, null);
        }
        if (type instanceof FieldType.Date) {
            return new TypeCodes(61, 4, null);
        }
        if (type instanceof FieldType.Flag) {
            return new TypeCodes(175, 8, null);
        }
        return type instanceof FieldType.Decimal ? new TypeCodes(106, 2, null) : new TypeCodes(231, 1, null);
    }

    private static String table(FormSection entity) {
        return "T_" + entity.key().toUpperCase(Locale.ROOT);
    }

    private static String property(String key) {
        return key.replaceFirst("^F", "");
    }

    private static JsonNode localised(String caption) {
        return Json.array().add(Json.object().put("Key", 2052).put("Value", caption));
    }
}
