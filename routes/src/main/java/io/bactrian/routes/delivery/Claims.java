package io.bactrian.routes.delivery;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.RunLog;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.expression.Scope;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.KeyRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which source record each target key of a page belongs to, so that no two write to one. */
final class Claims {
    private final boolean exclusive;
    private final Optional<KeyRule> sourceKey;
    private final Map<TargetKey, TrackedRecord> owners = new HashMap<>();

    Claims(Desk desk, List<Parcel> page) {
        RunLog log = desk.log();
        this.sourceKey = desk.scenario().input().key();
        this.exclusive = desk.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        Set<String> wanted = page.stream()
                .filter(parcel -> exclusive
                        && !parcel.isWithdrawal()
                        && !owns(parcel.record(), parcel.mapped().targetKey()))
                .map(parcel -> parcel.mapped().targetKey().value())
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return;
        }
        Map<String, Parcel> own =
                page.stream().collect(Collectors.toMap(parcel -> parcel.record().sourceKey(), parcel -> parcel));
        for (TrackedRecord other : log.addressed(
                desk.leg(), wanted, key -> Optional.ofNullable(own.get(key)).map(Parcel::record))) {
            Parcel inPage = own.get(other.sourceKey());
            boolean waiting = (inPage == null ? other.sighting() : inPage.previous())
                    .filter(last -> last.run() == log.id() && last.state() == State.PENDING)
                    .isPresent();
            if (other.holding().inTarget() || waiting) {
                owners.put(other.targetKey(), other);
            }
        }
    }

    private static boolean owns(TrackedRecord record, TargetKey key) {
        return record.holding().inTarget() && record.targetKey().equals(key);
    }

    /** Why the record may not have this key, if it may not. */
    Optional<Message> objection(TrackedRecord record, TargetKey key) {
        if (!exclusive) {
            return Optional.empty();
        }
        if (record.holding().inTarget() && !record.targetKey().equals(key)) {
            return Optional.of(Message.of("delivery.target-key-changed-sending", record.targetKey(), key));
        }
        return rival(record, key)
                .filter(owner -> !isOlderKeyOf(record, owner))
                .map(owner -> Message.of("delivery.target-key-belongs-source", key, owner.sourceKey()));
    }

    /** Takes the key, from its owner if it has one. A record that had another keeps that until it is written. */
    void take(TrackedRecord record, TargetKey key, Changes changes) {
        rival(record, key).ifPresent(owner -> {
            if (isOlderKeyOf(record, owner)) {
                record.apply(new RecordEvent.Inherited(owner.state()));
            }
            owner.apply(new RecordEvent.KeyLost());
            changes.save(owner);
        });

        owners.put(key, record);
    }

    /** Whether the owner is this same record, as it was known before the source's key was edited. */
    private boolean isOlderKeyOf(TrackedRecord record, TrackedRecord owner) {
        Scope sent = Scope.of(Map.of()).with(Row.of(Copy.of(owner.copy()).source()));
        try {
            return sourceKey.map(rule -> rule.apply(sent)).equals(Optional.of(record.sourceKey()));
        } catch (RecordException noKey) {
            return false;
        }
    }

    private Optional<TrackedRecord> rival(TrackedRecord record, TargetKey key) {
        return Optional.ofNullable(owners.get(key))
                .filter(any -> exclusive)
                .filter(owner -> !owner.sourceKey().equals(record.sourceKey())
                        && owner.targetKey().equals(key));
    }
}
