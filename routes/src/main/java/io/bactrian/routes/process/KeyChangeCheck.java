package io.bactrian.routes.process;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RecordKeySettings;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.steps.KeyExtractor;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Stops a run whose records would get new keys, and so be sent a second time, after an edit. */
public final class KeyChangeCheck {
    private static final Message CURE = Message.of("delivery.what-sent-would-sent");

    private KeyChangeCheck() {}

    public static RecordKeySettings keySettingsOf(Scenario scenario) {
        return new RecordKeySettings(
                scenario.input().key().map(KeyExtractor::terms).orElse(""),
                Digests.fingerprint(scenario.identity().stepsDigest()
                        + scenario.outputs().get(0).spec().keyFields()));
    }

    /** @param parts the context of what is sent */
    public static void refuseDoubling(TargetContext context, TargetContext parts, RecordKeySettings before) {
        Scenario scenario = context.scenario();
        if (context.replaces()) {
            return;
        }
        // A time in a key makes new ones on purpose.
        if (context.spec().keying() == TargetSpec.Keying.EXCLUSIVE && !context.stepsUseTheTime()) {
            refuseNewKeys(context);
            refuseNewShape(context);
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

    /** A record and its parts are not known to be the same, so no key tells that they were sent. */
    private static void refuseNewShape(TargetContext context) {
        boolean wholes = context.store().hasDelivered(0);
        boolean parts = context.store().applied().hasDeliveredParts();
        if (wholes != parts && wholes == context.scenario().reshaping().isPresent()) {
            throw context.output().location().error("delivery.split-or-group-changed", CURE);
        }
    }
}
