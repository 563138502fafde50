package io.bactrian.routes.write;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.KeyExtractor;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Which source record each target key of a page belongs to, so that no two write to one. */
final class TargetKeyOwners {
    private final RunStore store;
    private final boolean exclusive;
    private final Optional<KeyExtractor> sourceKey;
    private final Map<TargetKey, TrackedRecord> owners = new HashMap<>();
    private final boolean ofGroups;

    /** The groups of this page that want each key. If two do, either would be a bill with lines missing. */
    private final Map<TargetKey, Set<String>> rivals;

    private @Nullable List<String> earlierKeyRules;

    TargetKeyOwners(TargetContext context, List<PendingWrite> page) {
        this.store = context.store();
        this.sourceKey = context.scenario().input().key();
        this.exclusive = context.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        this.ofGroups = context.scenario().isParts()
                && !context.output().allSteps().groups().isEmpty();
        this.rivals = page.stream()
                .filter(write -> ofGroups && !write.isWithdrawal())
                .collect(Collectors.groupingBy(
                        write -> write.mapped().targetKey(),
                        Collectors.mapping(
                                write -> groupOf(write.sourceKey()), Collectors.toCollection(LinkedHashSet::new))));
        Set<String> wanted = page.stream()
                .filter(write -> exclusive
                        && !write.isWithdrawal()
                        && !owns(write.record(), write.mapped().targetKey()))
                .map(write -> write.mapped().targetKey().value())
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return;
        }
        Map<String, PendingWrite> own =
                page.stream().collect(Collectors.toMap(PendingWrite::sourceKey, write -> write));
        for (TrackedRecord other : store.addressed(
                context.targetIndex(),
                wanted,
                key -> Optional.ofNullable(own.get(key)).map(PendingWrite::record))) {
            PendingWrite inPage = own.get(other.sourceKey());
            boolean waiting = (inPage == null ? other.lastRead() : inPage.previous())
                    .filter(last -> last.run() == store.id() && last.state() == RecordStatus.PENDING)
                    .isPresent();
            if (other.targetState().inTarget() || waiting) {
                owners.put(other.targetKey(), other);
            }
        }
    }

    private static boolean owns(TrackedRecord record, TargetKey key) {
        return record.targetState().inTarget() && record.targetKey().equals(key);
    }

    /** Why the record may not have this key, if it may not. */
    Optional<Message> objection(PendingWrite write) {
        TrackedRecord record = write.record();
        TargetKey key = write.mapped().targetKey();
        if (!exclusive) {
            return Optional.empty();
        }
        if (record.targetState().inTarget() && !record.targetKey().equals(key)) {
            return Optional.of(Message.of(
                    "delivery.target-key-changed-sending", record.targetKey().inWords(), key.inWords()));
        }
        List<String> groups = List.copyOf(rivals.getOrDefault(key, Set.of()));
        if (groups.size() > 1 && !owns(record, key)) {
            return Optional.of(Message.of("delivery.groups-give-one-key", key.inWords(), groups.get(0), groups.get(1)));
        }
        return otherOwner(record, key)
                .filter(owner -> !isOlderKeyOf(write, owner))
                .map(owner -> ofGroups
                        ? Message.of(
                                "delivery.key-was-sent-for-group",
                                key.inWords(),
                                groupOf(owner.sourceKey()),
                                groupOf(write.sourceKey()))
                        : Message.of("delivery.target-key-belongs-source", key.inWords(), owner.sourceKey()));
    }

    private static String groupOf(String part) {
        return StringUtils.substringBeforeLast(part, "|");
    }

    /** Takes the key, from its owner if it has one. A record that had another keeps that until it is written. */
    void take(PendingWrite write, LedgerChanges changes) {
        TrackedRecord record = write.record();
        TargetKey key = write.mapped().targetKey();
        otherOwner(record, key).ifPresent(owner -> {
            if (isOlderKeyOf(write, owner)) {
                record.apply(new RecordTransition.Inherited(owner.state()));
            }
            owner.apply(new RecordTransition.KeyLost());
            changes.save(owner);
        });

        owners.put(key, record);
    }

    /** Whether the owner is this same record, as it was known before the source's key was edited. */
    private boolean isOlderKeyOf(PendingWrite write, TrackedRecord owner) {
        if (owner.snapshot().isEmpty()) {
            return hadKeyOf(write, owner);
        }
        EvaluationScope sent = EvaluationScope.of(Map.of())
                .with(Row.of(RecordSnapshot.of(owner.snapshot()).source()));
        try {
            return sourceKey.map(rule -> rule.apply(sent)).equals(Optional.of(write.sourceKey()));
        } catch (RecordException noKey) {
            return false;
        }
    }

    /** With no copy of the owner, the earlier rules are tried on this record. Of one that has not changed, the digest tells. */
    private boolean hadKeyOf(PendingWrite write, TrackedRecord owner) {
        if (earlierKeyRules == null) {
            earlierKeyRules = store.applied().earlierKeyRules();
        }
        RecordLastRead last = owner.lastRead().orElseThrow();
        return last.run() != store.id()
                && (last.isOf(write.mapped().sourceDigest())
                        || earlierKeyRules.stream()
                                .map(rule -> rule.isEmpty()
                                        ? Optional.of(RecordMapper.asSourceKey(owner.targetKey()))
                                        : KeyExtractor.byFields(
                                                rule, write.input().source()))
                                .anyMatch(Optional.of(owner.sourceKey())::equals));
    }

    private Optional<TrackedRecord> otherOwner(TrackedRecord record, TargetKey key) {
        return Optional.ofNullable(owners.get(key))
                .filter(any -> exclusive)
                .filter(owner -> !owner.sourceKey().equals(record.sourceKey())
                        && owner.targetKey().equals(key));
    }
}
