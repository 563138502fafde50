package io.bactrian.routes.process;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RecordKeySettings;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.steps.KeyExtractor;
import java.util.List;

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
        if (context.spec().keying() == TargetSpec.Keying.EXCLUSIVE) {
            // A time in a key makes new ones on purpose.
            if (!context.stepsUseTheTime()) {
                refuseNewKeys(context);
            }
        } else if (!scenario.isPushed()
                && !before.sourceKey().equals(keySettingsOf(scenario).sourceKey())
                && parts.store().hasDelivered(0)) {
            throw scenario.input().location().error("delivery.source-key-changed", CURE);
        }
    }

    /** If only one of a record's two keys changes, the record is recognised by the other, and is a dead letter. */
    private static void refuseNewKeys(TargetContext context) {
        List<TrackedRecord> sent = context.store().applied().someWithSnapshots();
        List<MappedRecord> now = RecordMapper.mapSnapshots(context, sent);
        for (int index = 0; index < sent.size(); index++) {
            TrackedRecord record = sent.get(index);
            MappedRecord mapped = now.get(index);
            if (mapped.send().isPresent()
                    && !RecordSnapshot.of(record.snapshot()).source().isEmpty()
                    && !mapped.sourceKey().equals(record.sourceKey())
                    && !mapped.targetKey().equals(record.targetKey())) {
                FileLocation target = context.scenario().outputs().get(0).location();
                throw target.error("delivery.key-would-now", record.targetKey(), mapped.targetKey(), CURE);
            }
        }
    }
}
