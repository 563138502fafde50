package io.bactrian.routes.delivery;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.KeyTerms;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.KeyRule;
import java.util.List;

/** Stops a run whose records would get new keys, and so be sent a second time, after an edit. */
public final class KeyEdits {
    private static final Message CURE = Message.of("delivery.what-sent-would-sent");

    private KeyEdits() {}

    public static KeyTerms termsOf(Scenario scenario) {
        return new KeyTerms(
                scenario.input().key().map(KeyRule::terms).orElse(""),
                Digests.fingerprint(scenario.binding().stepsDigest()
                        + scenario.outputs().get(0).spec().keyFields()));
    }

    /** @param parts the desk of what is sent */
    public static void refuseDoubling(Desk desk, Desk parts, KeyTerms before) {
        Scenario scenario = desk.scenario();
        if (desk.replaces()) {
            return;
        }
        if (desk.spec().keying() == TargetSpec.Keying.EXCLUSIVE) {
            // A time in a key makes new ones on purpose.
            if (!desk.stepsUseTheTime()) {
                refuseNewKeys(desk);
            }
        } else if (!scenario.isPushed()
                && !before.sourceKey().equals(termsOf(scenario).sourceKey())
                && parts.log().hasDelivered(0)) {
            throw scenario.input().location().error(Message.of("delivery.source-key-changed", CURE));
        }
    }

    /** If only one of a record's two keys changes, the record is recognised by the other, and is a dead letter. */
    private static void refuseNewKeys(Desk desk) {
        List<TrackedRecord> sent = desk.log().applied().someWithCopies();
        List<Mapped> now = Mapper.mapCopies(desk, sent);
        for (int index = 0; index < sent.size(); index++) {
            TrackedRecord record = sent.get(index);
            Mapped mapped = now.get(index);
            if (mapped.send().isPresent()
                    && !Copy.of(record.copy()).source().isEmpty()
                    && !mapped.sourceKey().equals(record.sourceKey())
                    && !mapped.targetKey().equals(record.targetKey())) {
                throw desk.scenario()
                        .outputs()
                        .get(0)
                        .location()
                        .error(Message.of("delivery.key-would-now", record.targetKey(), mapped.targetKey(), CURE));
            }
        }
    }
}
