package io.bactrian.routes.process;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RecordKeySettings;
import io.bactrian.ledger.ScenarioShape;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.steps.KeyExtractor;
import io.bactrian.transforms.steps.StepRecord;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stops a run whose records would get new keys, and so be sent a second time, after an edit. */
public final class KeyChangeCheck {
    private static final Message CURE = Message.of("delivery.what-sent-would-sent");

    private KeyChangeCheck() {}

    public static RecordKeySettings keySettingsOf(Scenario scenario) {
        return new RecordKeySettings(
                scenario.input().key().map(KeyExtractor::terms).orElse(""),
                scenario.shape() + " "
                        + Digests.fingerprint(scenario.identity().stepsDigest()
                                + scenario.outputs().get(0).spec().keyFields()));
    }

    /** @param parts the context of what is sent */
    public static void refuseDoubling(TargetContext context, TargetContext parts, RecordKeySettings before) {
        Scenario scenario = context.scenario();
        if (context.replaces()) {
            return;
        }
        boolean keyed = context.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        if (keyed || !scenario.isPushed()) {
            refuseNewShape(context, before);
        }
        // A time in a key makes new ones on purpose.
        if (keyed && !context.stepsUseTheTime()) {
            refuseNewKeys(context);
            refuseNewKeysOfParts(context, parts);
        }
        boolean knownOnlyBySourceKey = parts.forEachTarget().stream()
                .anyMatch(target -> target.spec().keying() != TargetSpec.Keying.EXCLUSIVE
                        && parts.store().hasDelivered(target.targetIndex()));
        if (knownOnlyBySourceKey
                && !scenario.isPushed()
                && !before.sourceKey().equals(keySettingsOf(scenario).sourceKey())) {
            throw scenario.input().location().error("delivery.source-key-changed", CURE);
        }
    }

    /** If only one of a record's two keys changes, the record is recognised by the other, and is a dead letter. */
    private static void refuseNewKeys(TargetContext context) {
        Map<TrackedRecord, Row> sources = new LinkedHashMap<>();
        context.store()
                .applied()
                .someWithSnapshots()
                .forEach(record -> sources.put(
                        record, Row.of(RecordSnapshot.of(record.snapshot()).source())));
        context.store().samples().inTarget().forEach((record, json) -> sources.put(record, Row.fromJson(json)));
        sources.values().removeIf(source -> source.fields().isEmpty());
        Iterator<MappedRecord> now =
                RecordMapper.mapAgain(context, List.copyOf(sources.values())).iterator();
        for (TrackedRecord record : sources.keySet()) {
            MappedRecord mapped = now.next();
            if (mapped.send().isPresent()
                    && !mapped.sourceKey().equals(record.sourceKey())
                    && !mapped.targetKey().equals(record.targetKey())) {
                FileLocation target = context.scenario().outputs().get(0).location();
                throw target.error(
                        "delivery.key-would-now",
                        record.targetKey().inWords(),
                        mapped.targetKey().inWords(),
                        CURE);
            }
        }
    }

    /** A part of a split is known by its target key alone. An edit may add parts, but some of each record's must stay. */
    private static void refuseNewKeysOfParts(TargetContext context, TargetContext parts) {
        Scenario scenario = context.scenario();
        boolean takesOldOnesBack = context.spec().withdraws() && !scenario.isKeyless();
        if (scenario.shape() != ScenarioShape.SPLIT || takesOldOnesBack) {
            return;
        }
        List<Row> sources = context.store().samples().all().values().stream()
                .map(Row::fromJson)
                .toList();
        for (MappedRecord record : RecordMapper.mapAgain(context, sources)) {
            List<TargetKey> keys = keysOfParts(record, parts);
            Set<String> values = keys.stream().map(TargetKey::value).collect(Collectors.toSet());
            if (!keys.isEmpty()
                    && parts.store().addressed(0, values, any -> Optional.empty()).stream()
                            .noneMatch(part -> keys.contains(part.targetKey()))) {
                throw context.output()
                        .location()
                        .error("delivery.parts-would-have-new-keys", keys.get(0).inWords(), CURE);
            }
        }
    }

    private static List<TargetKey> keysOfParts(MappedRecord record, TargetContext parts) {
        List<StepRecord> pieces = record.verdict() instanceof MappedRecord.Pieces all ? all.pieces() : List.of();
        List<Row> rows = pieces.stream()
                .filter(StepRecord::isLive)
                .map(piece -> parts.scenario().targetsReadSource() ? piece.rowWithSources() : piece.row())
                .toList();
        return RecordMapper.mapAgain(parts, rows).stream()
                .filter(part -> part.send().isPresent())
                .map(MappedRecord::targetKey)
                .toList();
    }

    /** A record, its parts and its group are not known to be the same, so no key tells that they were sent. */
    private static void refuseNewShape(TargetContext context, RecordKeySettings before) {
        boolean hadOtherShape = Stream.of(ScenarioShape.values())
                .anyMatch(shape ->
                        shape != context.scenario().shape() && before.digest().startsWith(shape.name()));
        if (hadOtherShape
                && (context.store().hasDelivered(0) || context.store().applied().hasDeliveredParts())) {
            throw context.output().location().error("delivery.split-or-group-changed", CURE);
        }
    }
}
