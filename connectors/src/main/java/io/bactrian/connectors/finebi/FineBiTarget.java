package io.bactrian.connectors.finebi;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A scenario's {@code target} on a FineBI connection: one refresh for each new value of {@code version}. */
final class FineBiTarget implements SingleSessionTarget {
    static final SettingsSchema SETTINGS =
            ConfigSchema.TARGET.needs("folder").and("table", "version").flags("full");

    private final TargetSpec spec;
    private final FineBiClient client;
    private final Template folder;
    private final Optional<Template> table;
    private final Optional<Template> version;
    private final boolean full;
    /** The version last refreshed, by table, so that many records of one version cause one refresh. */
    private final Map<String, @Nullable Object> refreshed = new TreeMap<>();

    FineBiTarget(FineBiClient client, Settings settings) {
        SETTINGS.check(settings);
        AllowedNames allowedNames = new AllowedNames(
                Set.of(), AllowedNames.Fields.REQUIRED, client.context().zone());
        this.client = client;
        this.folder = Template.compile(settings.require("folder"), allowedNames);
        this.table = settings.find("table").map(given -> Template.compile(given, allowedNames));
        this.version = settings.find("version").map(given -> Template.compile(given, allowedNames));
        this.full = settings.flag("full", true);
        if (version.filter(given -> given.fields().findAny().isEmpty()).isPresent()) {
            throw settings.require("version").error("finebi.must-expression-over-record");
        }
        this.spec = new TargetSpec(client.address(), List.of(), 1, TargetSpec.Recovery.REPEAT)
                .with(TargetSpec.Feature.SHARED_KEYS);
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public TargetKey key(Row row) {
        return new TargetKey(update(row).toString(), "");
    }

    @Override
    public String comparedPart(Row row, String json) {
        return update(row) + " "
                + version.map(given -> text("version", given, row)).orElse(json);
    }

    private FineBiClient.Update update(Row row) {
        return new FineBiClient.Update(
                text("folder", folder, row), table.map(given -> text("table", given, row)), full);
    }

    private static String text(String name, Template template, Row row) {
        return RecordKeys.part(
                name, template.evaluate(EvaluationScope.of(Map.of()).with(row)));
    }

    @Override
    public Contents load(Optional<String> savedState, Shape shape) {
        refreshed.clear();
        savedState.ifPresent(json -> refreshed.putAll(Row.fromJson(json).fields()));
        return Contents.KEPT;
    }

    @Override
    public Optional<String> state() {
        return Optional.of(Json.write(refreshed));
    }

    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        Row row = rows.get(0);
        return () -> {
            String digest = Digests.fingerprint(comparedPart(row, row.toJson()));
            if (digest.equals(refreshed.get(key(row).value()))) {
                return List.of(new Outcome.Needless());
            }
            Outcome outcome = client.trigger(update(row));
            if (outcome instanceof Outcome.Accepted) {
                refreshed.put(key(row).value(), digest);
            }
            return List.of(outcome);
        };
    }
}
