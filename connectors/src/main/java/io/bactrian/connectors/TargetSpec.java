package io.bactrian.connectors;

import io.bactrian.transforms.expression.Template;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What a run must know of a target before it calls it.
 *
 * @param address which server, account and form or table it is. What was sent is remembered for one address only
 * @param keyFields of the mapped record; none if the target only adds records
 * @param writeSettings the settings that change what a write does. When they change, no record counts as unchanged
 * @param concurrency how many batches may be under way at once
 * @param templates the parts of its request that read fields of the mapped record
 */
public record TargetSpec(
        String address,
        List<String> keyFields,
        int batchSize,
        Recovery recovery,
        String writeSettings,
        int concurrency,
        List<Template> templates,
        Set<Feature> features) {
    /** What can be done about a write that had no answer. */
    public enum Recovery {
        /** Look the records up and write them again, which updates those that are there. */
        REPEAT,
        /** Look the records up; one that is there needs nothing more, and writing it again would double it. */
        CONFIRM,
        /** Nothing: only a person can tell whether it landed. */
        NONE
    }

    /** What a record's key is to the target. */
    public enum Keying {
        /** It only adds records. */
        NONE,
        /** Each key belongs to one source record. */
        EXCLUSIVE,
        /** Any number of records may name one key, and may change it. */
        SHARED
    }

    public enum Feature {
        /** See {@link Keying#SHARED}. */
        SHARED_KEYS,
        /** Each write makes a new record, so one that it has had is never sent again but by a person. */
        ONLY_CREATES,
        /** It knows a write that comes again by a key made of its content. It cannot be asked what it holds. */
        IGNORES_REPEATS,
        /** A write leaves alone the fields that its record lacks. An API may clear them. */
        KEEPS_ABSENT_FIELDS,
        /** Its session is {@link Fetching}, so the ledger need not keep what it was sent. */
        FETCHES_RECORDS,
        /** It wants to know what each record was sent as before, to tell that from an edit by hand. */
        GUARDS_EDITS,
        /** Its session is {@link Withdrawing}, and deletes. */
        DELETES,
        /** Its session is {@link Withdrawing}, and leaves the record there, disabled. */
        DISABLES,
        /** Its session is {@link Replacing}. Its writes then only check the records. */
        REPLACES,
        /** Its session is {@link Comparing}. */
        COMPARES,
        /** Other programs take its records away, so one that is gone is no loss. */
        DRAINED,
        /** It can hold one key twice, and {@link Comparing} finds that. */
        FINDS_DOUBLES
    }

    public TargetSpec(String address, List<String> keyFields, int batchSize, Recovery recovery) {
        this(address, keyFields, batchSize, recovery, "", 1, List.of(), Set.of());
    }

    public TargetSpec withRequest(String settings, List<Template> parts) {
        return new TargetSpec(address, keyFields, batchSize, recovery, settings, concurrency, parts, features);
    }

    public TargetSpec withConcurrency(int batches) {
        return new TargetSpec(address, keyFields, batchSize, recovery, writeSettings, batches, templates, features);
    }

    public TargetSpec with(Feature feature) {
        return with(feature, true);
    }

    public TargetSpec with(Feature feature, boolean present) {
        Set<Feature> all = EnumSet.of(feature);
        all.addAll(features);
        return present
                ? new TargetSpec(address, keyFields, batchSize, recovery, writeSettings, concurrency, templates, all)
                : this;
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** Whether a delivered record that is now filtered or gone is to be taken back. */
    public boolean withdraws() {
        return has(Feature.DELETES) || has(Feature.DISABLES);
    }

    public Keying keying() {
        if (has(Feature.SHARED_KEYS)) {
            return Keying.SHARED;
        }
        return keyFields.isEmpty() ? Keying.NONE : Keying.EXCLUSIVE;
    }
}
