package io.bactrian.routes.config;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.vendor.VendorFiles;
import io.bactrian.routes.lookup.DeliveredRecordsLookup;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.settings.SettingHelp;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.GroupStep;
import io.bactrian.transforms.steps.LookupSource;
import io.bactrian.transforms.steps.StepChain;
import java.util.List;
import java.util.stream.Stream;

/**
 * One part of a project's files, with the settings that it may have. The JSON Schemas and the reference are made of these.
 *
 * @param name as its {@link SettingHelp help} knows it
 */
public record SettingsPart(String name, SettingsSchema schema) {
    public static final SettingsPart PROJECT = new SettingsPart("project", ProjectSettings.SETTINGS);
    public static final SettingsPart SCENARIO = new SettingsPart(
            "scenario",
            ScenarioTemplates.TEMPLATE.plus(ScenarioTemplates.SETTINGS).withNothingRequired());
    public static final SettingsPart EACH = new SettingsPart("each", StepChain.EACH);
    public static final SettingsPart GROUP = new SettingsPart("group", GroupStep.SETTINGS);
    public static final SettingsPart VENDOR_FILE = new SettingsPart(SettingHelp.VENDOR_FILE, VendorFiles.SETTINGS);
    public static final List<SettingsPart> OWN_LOOKUPS = List.of(
            new SettingsPart("lookup", LookupSource.INLINE),
            new SettingsPart("lookup", DeliveredRecordsLookup.SETTINGS));

    public static SettingsPart step(StepChain.Place place) {
        return new SettingsPart("step", place.kinds());
    }

    /** Its connections, sources, targets and look-ups. */
    public static List<SettingsPart> of(Connector connector) {
        ConfigSchema schema = connector.configSchema();
        String owner = VendorFiles.isVendor(connector) ? SettingHelp.VENDOR : connector.type();
        return Stream.of(
                        schema.connections().stream()
                                .map(own -> new SettingsPart(
                                        connector.type() + ".connection", own.choice("type", connector.type()))),
                        schema.sources().stream().map(own -> new SettingsPart(owner + ".source", own)),
                        schema.targets().stream().map(own -> new SettingsPart(owner + ".target", own)),
                        schema.lookups().stream().map(own -> new SettingsPart(owner + ".lookup", own)))
                .flatMap(parts -> parts)
                .toList();
    }

    /** The last word of its name, such as source. */
    public String kind() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    public SettingHelp help(Language language) {
        return SettingHelp.of(language, name);
    }
}
