package io.bactrian.connectors.treasuredata;

import io.bactrian.connectors.CommonTargetSettings;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table in Treasure Data. It only appends, so readers pick the newest row of a key. */
final class TreasureDataTarget implements SingleSessionTarget {
    static final SettingsSchema SETTINGS = ConfigSchema.TARGET.needs("table").and("key", "time", "batch");

    private static final Logger LOG = LoggerFactory.getLogger(TreasureDataTarget.class);
    private static final int MOST_ROWS = 8000;

    /** The batch that is being sent and its stamp, so that after a crash the same bytes go under the same id. */
    record SavedState(String batch, long stamp) {}

    private final TargetSpec spec;
    private final TreasureDataClient client;
    private final String table;
    private final FileLocation location;
    private final Optional<String> timeField;
    private final List<String> spentSessions = new ArrayList<>();
    private @Nullable TreasureDataSchema schema;
    private SavedState savedState = new SavedState("", 0);

    TreasureDataTarget(TreasureDataClient client, Settings settings) {
        SETTINGS.check(settings);
        this.client = client;
        this.table = TreasureDataClient.name(settings.require("table"));
        this.location = settings.require("table").location();
        List<String> keyFields = CommonTargetSettings.keyFields(settings);
        this.timeField = settings.find("time").map(Settings::text);
        int batchSize = settings.integer("batch", 1, MOST_ROWS, MOST_ROWS);
        this.spec = new TargetSpec(client.address() + " " + table, keyFields, batchSize, TargetSpec.Recovery.REPEAT)
                .withRequest(timeField.orElse(""), List.of());
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public Contents load(Optional<String> stored, Shape shape) {
        savedState = stored.map(json -> Json.MAPPER.convertValue(Json.read(json), SavedState.class))
                .orElse(new SavedState("", 0));
        schema = client.show("table/show/" + client.locate(table))
                .map(TreasureDataSchema::new)
                .orElse(null);
        return stored.isEmpty() || schema != null ? Contents.KEPT : Contents.GONE;
    }

    @Override
    public Optional<String> state() {
        return Optional.of(Json.write(savedState));
    }

    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        String batch = Digests.fingerprint(rows.stream().map(Row::toJson).collect(Collectors.joining()));
        if (!batch.equals(savedState.batch())) {
            savedState = new SavedState(
                    batch, Math.max(savedState.stamp() + 1, Instant.now().toEpochMilli()));
        }
        return new WritePlan() {
            private final Map<Integer, Outcome> misfits = new HashMap<>();
            private @Nullable TreasureDataUpload upload;

            @Override
            public List<Outcome> write() {
                if (upload == null) {
                    upload = new TreasureDataUpload(client, table, fit(rows, misfits), savedState.stamp());
                }
                Outcome outcome = misfits.size() == rows.size()
                        ? new Outcome.Unsent(Message.of("treasuredata.nothing-fits"))
                        : send(upload);
                // While it is underway or unanswered the batch stays whole, so that its bytes stay the same.
                boolean over = !(outcome instanceof Outcome.Underway || outcome instanceof Outcome.Unknown);
                return IntStream.range(0, rows.size())
                        .mapToObj(index -> over ? misfits.getOrDefault(index, outcome) : outcome)
                        .toList();
            }
        };
    }

    private Outcome send(TreasureDataUpload upload) {
        try {
            Outcome outcome = upload.advance();
            if (outcome instanceof Outcome.Accepted) {
                savedState = new SavedState("", savedState.stamp());
                upload.session().ifPresent(spentSessions::add);
            }
            return outcome;
        } catch (LostReplyFailure e) {
            return e.asOutcome();
        }
    }

    private List<Map<String, Object>> fit(List<Row> rows, Map<Integer, Outcome> misfits) {
        TreasureDataSchema ready = readyFor(rows);
        List<Map<String, Object>> fitted = new ArrayList<>();
        for (int index = 0; index < rows.size(); index++) {
            try {
                Map<String, Object> cells = ready.fit(rows.get(index));
                cells.put(TreasureDataSchema.TIME, time(rows.get(index)).getEpochSecond());
                if (ready.isOurs()) {
                    cells.put(TreasureDataSchema.STAMP, savedState.stamp());
                }
                fitted.add(cells);
            } catch (RecordException e) {
                misfits.put(index, new Outcome.Rejected(e.reason(), false));
            }
        }
        return fitted;
    }

    private Instant time(Row row) {
        Optional<Object> own = row.findIgnoringCase(TreasureDataSchema.TIME);
        if (timeField.isEmpty() && own.isEmpty()) {
            return Instant.ofEpochMilli(savedState.stamp());
        }
        String field = timeField.orElse(TreasureDataSchema.TIME);
        if (own.isPresent() && !field.equalsIgnoreCase(TreasureDataSchema.TIME)) {
            throw new RecordException("treasuredata.field-time-would-overwritten");
        }
        Object time = row.findIgnoringCase(field)
                .orElseThrow(() -> new RecordException("treasuredata.no-target-time", field));
        return Times.parse(time, client.context().zone()).toInstant();
    }

    private TreasureDataSchema readyFor(List<Row> rows) {
        String path = client.locate(table);
        TreasureDataSchema known = schema;
        schema = null;
        if (known == null) {
            client.take("table/create/" + path + "/log");
            known = new TreasureDataSchema(client.show("table/show/" + path)
                    .orElseThrow(() -> new TransientFailure(client.context().say("treasuredata.not-yet", table))));
        }
        Map<String, String> missing = known.missing(rows);
        if (!known.isOurs() && !missing.isEmpty()) {
            String field = missing.keySet().iterator().next();
            throw location.error(
                    "sql.field-no-column-bactrian", field, table, SpellingSuggester.suggest(field, known.names()));
        }
        missing.keySet().removeIf(key -> !TreasureDataSchema.canName(key));
        if (known.names().isEmpty()) {
            missing.put(TreasureDataSchema.STAMP, "long");
        }
        if (!missing.isEmpty()) {
            List<List<String>> columns = missing.entrySet().stream()
                    .map(column -> List.of(column.getKey(), column.getValue()))
                    .toList();
            client.post("table/append-schema/" + path, Map.of("schema", columns));
            missing.forEach(known::add);
        }
        schema = known;
        return known;
    }

    @Override
    public void close() {
        try {
            spentSessions.forEach(session -> client.take("bulk_import/delete/" + session));
        } catch (TransientFailure | FatalFailure e) {
            LOG.warn("a finished bulk import could not be deleted, and will expire: {}", e.getMessage());
        }
        spentSessions.clear();
    }
}
