package io.bactrian.transforms.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Reads JSON as a tree. A tree is not a record and cannot become a dead letter, so a repeated name refuses it whole. */
final class JsonTreeDeserializer extends JsonNodeDeserializer {

    @Override
    public JsonNode deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        try {
            return super.deserialize(parser, context);
        } catch (NumberFormatException e) {
            throw JsonValueDeserializer.outOfRange(parser);
        }
    }

    @Override
    protected void _handleDuplicateField(
            JsonParser parser,
            DeserializationContext context,
            JsonNodeFactory nodes,
            String name,
            ObjectNode object,
            JsonNode first,
            JsonNode second)
            throws JsonProcessingException {
        // Jackson calls this before it has read a list or an object, so those cannot be compared.
        if (second.isContainerNode() || !first.equals(second)) {
            throw new DuplicateJsonName.Refused(parser, name);
        }
    }
}
