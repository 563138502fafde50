package io.bactrian.routes.config;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.settings.SettingHelp;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.StepChain;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** JSON Schemas for editors, made from the sections that loading checks against. */
public final class JsonSchemaGenerator {
    private final List<SettingsPart> ofConnectors;
    private final Language language;

    public JsonSchemaGenerator(ProjectFolder folder) {
        this.ofConnectors = new ConnectorCatalog(folder, ProjectLibraries.of(folder.jars()))
                .all().stream()
                        .flatMap(connector -> SettingsPart.of(connector).stream())
                        .distinct()
                        .toList();
        this.language = folder.language();
    }

    public ObjectNode ofScenario() {
        ObjectNode schema = root(SettingsPart.SCENARIO);
        Stream.of(ScenarioTemplates.TEMPLATE, ScenarioTemplates.SETTINGS)
                .forEach(kind -> schema.withArray("anyOf")
                        .addObject()
                        .set("required", Json.MAPPER.valueToTree(kind.required())));
        ObjectNode definitions = schema.putObject("definitions");
        definitions.set(
                "lookup",
                anyOf(Stream.concat(
                        objects("lookup"), SettingsPart.OWN_LOOKUPS.stream().map(this::object))));
        definitions.set("target", anyOf(objects("target").map(target -> withSteps(target, StepChain.Place.TARGET))));
        for (StepChain.Place place : StepChain.Place.values()) {
            ObjectNode step =
                    object(SettingsPart.step(place)).put("minProperties", 1).put("maxProperties", 1);
            set(step, "lookup", reference("lookup"));
            set(step, "each", withSteps(object(SettingsPart.EACH), StepChain.Place.EACH));
            if (place.kinds().settings().containsKey("group")) {
                set(step, "group", object(SettingsPart.GROUP));
            }
            definitions.set(place.name(), step);
        }
        set(schema, "source", anyOf(objects("source")));
        // Beside a template, a target has only the keys that differ.
        set((ObjectNode) schema.withArray("anyOf").get(0), "target", oneOrMore(reference("target")));
        return withSteps(schema, StepChain.Place.SCENARIO);
    }

    public ObjectNode ofSettings() {
        ObjectNode schema = root(SettingsPart.PROJECT);
        set(schema, "connections", node().set("additionalProperties", anyOf(objects("connection"))));
        return schema;
    }

    public ObjectNode ofVendor() {
        return root(SettingsPart.VENDOR_FILE);
    }

    private Stream<ObjectNode> objects(String kind) {
        return ofConnectors.stream().filter(part -> part.kind().equals(kind)).map(this::object);
    }

    private ObjectNode root(SettingsPart part) {
        return node().put("$schema", "http://json-schema.org/draft-07/schema#").setAll(object(part));
    }

    private ObjectNode object(SettingsPart part) {
        return object(part.schema(), part.help(language));
    }

    private static ObjectNode object(SettingsSchema section, SettingHelp help) {
        ObjectNode schema = node().put("type", "object").put("additionalProperties", false);
        section.settings().forEach((name, value) -> {
            ObjectNode own = value(value, help.inside(name));
            help.inside(name).text().ifPresent(text -> own.put("description", text));
            set(schema, name, own);
        });
        section.required().forEach(name -> schema.withArray("required").add(name));
        return schema;
    }

    private static ObjectNode value(SettingsSchema.Value value, SettingHelp help) {
        if (value instanceof SettingsSchema.Nested nested) {
            return anyOf(Stream.of(
                    object(nested.section(), help), node().put("type", "string"), node().put("type", "null")));
        }
        if (value instanceof SettingsSchema.Several several) {
            ObjectNode each = anyOf(Stream.of(object(several.section(), help), node().put("type", "null")));
            return several.named() ? node().put("type", "object").set("additionalProperties", each) : oneOrMore(each);
        }
        if (!(value instanceof SettingsSchema.Choice choice)) {
            return node();
        }
        ObjectNode words = choice.words().contains("true")
                ? node().put("type", "boolean")
                : node().set("enum", Json.MAPPER.valueToTree(choice.words()));
        return choice.several()
                ? oneOrMore(words)
                : anyOf(Stream.of(words, node().put("type", "string").put("pattern", "\\$\\{env\\.")));
    }

    private static ObjectNode withSteps(ObjectNode owner, StepChain.Place place) {
        set(owner, "steps", oneOrMore(reference(place.name())));
        return owner;
    }

    /** It keeps the help that the setting has. */
    private static void set(ObjectNode object, String name, ObjectNode value) {
        Optional.ofNullable(object.path("properties").path(name).get("description"))
                .ifPresent(help -> value.set("description", help));
        object.withObjectProperty("properties").set(name, value);
    }

    private static ObjectNode oneOrMore(ObjectNode item) {
        return anyOf(Stream.of(node().put("type", "array").<ObjectNode>set("items", item), item));
    }

    private static ObjectNode anyOf(Stream<ObjectNode> choices) {
        ObjectNode schema = node();
        choices.forEach(schema.putArray("anyOf")::add);
        return schema;
    }

    private static ObjectNode reference(String name) {
        return node().put("$ref", "#/definitions/" + name);
    }

    private static ObjectNode node() {
        return Json.MAPPER.createObjectNode();
    }
}
