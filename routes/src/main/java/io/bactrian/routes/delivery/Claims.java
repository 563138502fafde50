package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Target;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.RunLog;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.TargetKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which source record each target key of a page belongs to, so that no two write to one. */
final class Claims {
    private final boolean exclusive;
    private final Map<TargetKey, TrackedRecord> owners = new HashMap<>();

    /** @param page the page's own records, which stand in for the ledger's copies of them */
    Claims(Desk desk, List<Mapped> mapped, Map<String, TrackedRecord> page) {
        RunLog log = desk.log();
        this.exclusive = desk.target().keying() == Target.Keying.EXCLUSIVE;
        Set<String> wanted = mapped.stream()
                .filter(record -> exclusive
                        && record.send().isPresent()
                        && !owns(requireNonNull(page.get(record.sourceKey())), record.targetKey()))
                .map(record -> record.targetKey().value())
                .collect(Collectors.toSet());
        for (TrackedRecord other : log.addressed(desk.leg(), wanted, page)) {
            boolean waiting = other.sighting()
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
    Optional<String> objection(TrackedRecord record, TargetKey key) {
        if (!exclusive) {
            return Optional.empty();
        }
        if (record.holding().inTarget() && !record.targetKey().equals(key)) {
            return Optional.of("its target key has changed from " + record.targetKey() + " to " + key
                    + ", and sending it would make a second record. Change it back; or change it in the target too,"
                    + " then replay this letter with --claim");
        }
        return rival(record, key)
                .map(owner -> "the target key " + key + " belongs to the source record " + owner.sourceKey()
                        + ". Give one of them another key; or replay this letter with --claim to overwrite");
    }

    /** Takes the key, from its owner if it has one. A record that had another keeps that until it is written. */
    void take(TrackedRecord record, TargetKey key, Changes changes) {
        rival(record, key).ifPresent(owner -> {
            owner.holding(owner.holding().disowned());
            changes.save(owner);
        });

        owners.put(key, record);
    }

    private Optional<TrackedRecord> rival(TrackedRecord record, TargetKey key) {
        return Optional.ofNullable(owners.get(key))
                .filter(any -> exclusive)
                .filter(owner -> !owner.sourceKey().equals(record.sourceKey())
                        && owner.targetKey().equals(key));
    }
}
