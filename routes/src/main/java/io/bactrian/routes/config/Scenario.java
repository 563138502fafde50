package io.bactrian.routes.config;

import io.bactrian.connectors.Describing;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.ScenarioIdentity;
import io.bactrian.ledger.ScenarioShape;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.GroupStep;
import io.bactrian.transforms.steps.KeyExtractor;
import io.bactrian.transforms.steps.StepChain;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A scenario file, checked and compiled.
 *
 * @param reshaping its steps, if they split or group; its outputs then have only their own
 * @param connections every connection that it uses, for look-ups too
 * @param outputs its targets, in order; there is at least one
 */
public record Scenario(
        String name,
        String description,
        Timing timing,
        Input input,
        Optional<StepChain> reshaping,
        List<Output> outputs,
        List<NamedConnection> connections,
        ScenarioIdentity identity,
        ZoneId zone,
        SecretMasker secrets,
        Supplier<List<String>> namesInProject) {
    /** What the source's records are. */
    public enum Records {
        /** Each has all its fields, and a key comes once in a reply. */
        WHOLE,
        /** A key may come again in one reply, and the last is the newest. */
        VERSIONS,
        /** A field that one lacks has not changed. */
        PARTIAL
    }

    /**
     * @param after the scenarios whose due runs go first
     * @param replaysByItself whether dead letters are replayed when they are due
     * @param silence how long it may go without a record before people are told
     */
    public record Timing(
            Optional<Schedule> schedule,
            boolean enabled,
            List<String> after,
            FileLocation afterAt,
            boolean replaysByItself,
            Optional<Duration> silence,
            RetryPolicy retry,
            RecheckRule recheck) {}

    /**
     * @param key absent where a record is known by its first target's key
     * @param selection a digest of the settings that decide which records it gives, and with which fields
     * @param sendsEndAsItIs whether the request has the window's end, and has not moved it to suit the API
     */
    public record Input(
            NamedConnection connection,
            RecordOrigin origin,
            Optional<KeyExtractor> key,
            Optional<KeyExtractor> version,
            TimeWindowRule window,
            boolean sendsEndAsItIs,
            Records records,
            String selection,
            String endpoint,
            FileLocation location,
            String caption) {
        private Input with(
                Optional<KeyExtractor> otherKey, Optional<KeyExtractor> otherVersion, TimeWindowRule otherWindow) {
            return new Input(
                    connection,
                    origin,
                    otherKey,
                    otherVersion,
                    otherWindow,
                    sendsEndAsItIs,
                    records,
                    selection,
                    endpoint,
                    location,
                    caption);
        }

        public boolean sendsPartialRecords() {
            return records == Records.PARTIAL;
        }
    }

    /**
     * @param allSteps the scenario's and the target's own, of which {@code steps} are those that are left to run
     * @param brake the most withdrawals in a run; absent if the brake is off
     */
    public record Output(
            NamedConnection connection,
            Target target,
            StepChain steps,
            StepChain allSteps,
            OptionalInt brake,
            String endpoint,
            FileLocation location,
            String caption) {
        public TargetSpec spec() {
            return target.spec();
        }

        private Output aimedAt(Target other) {
            return new Output(connection, other, steps, allSteps, brake, "bactrian:comparison", location, caption);
        }

        public Optional<Describing> describing() {
            return target instanceof Describing described ? Optional.of(described) : Optional.empty();
        }
    }

    /** The scenario whose records are the parts that this one's are split or grouped into. */
    public Scenario parts() {
        Input keyless = input.with(Optional.empty(), Optional.empty(), input.window);
        return with(name + RunStore.PARTS, keyless, Optional.empty(), outputs);
    }

    /** With this for its only target, after the first target's steps. */
    public Scenario aimedAt(Target target) {
        return with(name, input, reshaping, List.of(outputs.get(0).aimedAt(target)));
    }

    /** With something else in the place of each target. */
    public Scenario withTargets(UnaryOperator<Target> standIn) {
        return with(
                name,
                input,
                reshaping,
                outputs.stream()
                        .map(output -> output.aimedAt(standIn.apply(output.target)))
                        .toList());
    }

    public Scenario withWindow(TimeWindowRule window) {
        return with(name, input.with(input.key, input.version, window), reshaping, outputs);
    }

    Scenario disabled() {
        Timing stopped = new Timing(
                timing.schedule,
                false,
                timing.after,
                timing.afterAt,
                timing.replaysByItself,
                timing.silence,
                timing.retry,
                timing.recheck);
        return new Scenario(
                name,
                description,
                stopped,
                input,
                reshaping,
                outputs,
                connections,
                identity,
                zone,
                secrets,
                namesInProject);
    }

    /** The name under which the ledger keeps what is sent: its records, or their parts. */
    public String sentName() {
        return reshaping.isPresent() ? name + RunStore.PARTS : name;
    }

    private Scenario with(String name, Input input, Optional<StepChain> reshaping, List<Output> outputs) {
        return new Scenario(
                name,
                description,
                timing,
                input,
                reshaping,
                outputs,
                connections,
                identity,
                zone,
                secrets,
                namesInProject);
    }

    /** What becomes of a delivered record that is now filtered or gone. */
    public Message withdrawal() {
        TargetSpec first = outputs.get(0).spec();
        if (!first.withdraws()) {
            return Message.of("project.left-they");
        }
        return first.has(TargetSpec.Feature.DELETES) ? Message.of("kingdee.deleted") : Message.of("kingdee.forbidden");
    }

    /** As {@link #withdrawal}, for a plan. */
    public Message withdrawalToCome() {
        TargetSpec first = outputs.get(0).spec();
        if (!first.withdraws()) {
            return Message.of("plan.would-stay");
        }
        return Message.of(first.has(TargetSpec.Feature.DELETES) ? "plan.would-be-deleted" : "plan.would-be-forbidden");
    }

    /** What stands between the source and the first target. */
    public StepChain steps() {
        return outputs.get(0).allSteps();
    }

    /** Whether a step names a field of the source's records, or it reaches the target as it is. A note on a bill is no use of it. */
    public boolean reads(String field) {
        Pattern name = Pattern.compile("\\b(" + Pattern.quote(field) + "|record)\\b");
        return !steps().fixesFields()
                || outputs.stream()
                        .flatMap(output -> output.allSteps().labels().stream())
                        .anyMatch(step -> name.matcher(withoutCopies(step.setting(), field))
                                .find());
    }

    private String withoutCopies(Settings step, String field) {
        return step.name().equals("map")
                        && groups().isEmpty()
                        && outputs.get(0).spec().has(TargetSpec.Feature.GUARDS_EDITS)
                ? step.canonical().replace("${" + field + "}", "")
                : step.canonical();
    }

    /** Each with its file and line. */
    public List<Message> advice() {
        return input.origin().advice(this::reads).stream()
                .map(words -> Message.text(input.location(), ": ", words))
                .toList();
    }

    /** Whether a look-up of the project names it. It reads the files, as they are now. */
    public boolean isLookedIn() {
        return new CrossScenarioLookups(input.connection().project())
                .isLookedIn(isParts() ? name.substring(0, name.lastIndexOf(RunStore.PARTS)) : name);
    }

    /** Whether a target's steps need fields that the scenario's maps may have dropped. */
    public boolean targetsReadSource() {
        return outputs.stream().anyMatch(output -> output.steps().readsSource());
    }

    public ScenarioShape shape() {
        return ScenarioShape.of(reshaping.isPresent(), !groups().isEmpty());
    }

    public boolean isParts() {
        return name.endsWith(RunStore.PARTS);
    }

    public List<GroupStep> groups() {
        return reshaping.map(StepChain::groups).orElse(List.of());
    }

    /** Whether nothing names a record but its content, or the call that brought it. */
    public boolean isKeyless() {
        return input.key().isEmpty()
                && (reshaping.isPresent() || isParts() || outputs.get(0).spec().keying() == TargetSpec.Keying.NONE);
    }

    /** Whether its source is read in windows. */
    public boolean isIncremental() {
        return input.origin().incremental();
    }

    public boolean isPushed() {
        return !(input.origin() instanceof Source);
    }

    public boolean replaces() {
        return outputs.get(0).spec().has(TargetSpec.Feature.REPLACES);
    }

    /** Whether it may call the project's own routes. */
    public boolean callsEndpoints() {
        return connections.stream().anyMatch(NamedConnection::isEndpoint);
    }
}
