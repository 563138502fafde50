package io.bactrian.routes.process;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.OverlappingScenarios;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.ScenarioShape;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.KeyExtractor;
import io.bactrian.transforms.steps.StepRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** An order that one scenario adds up into a bill, and another makes a bill of, would be booked twice under two numbers. */
public record DoubleBookingCheck(TargetContext context) {

    /** Only a vendor's keys are sure to mean the same record in two scenarios. */
    public static boolean appliesTo(Scenario scenario) {
        return !scenario.isParts()
                && scenario.input().origin().keyField().isPresent()
                && scenario.outputs().get(0).spec().has(TargetSpec.Feature.GUARDS_EDITS);
    }

    /** @param news noted as pending already */
    List<PendingWrite> check(List<PendingWrite> news) {
        Scenario scenario = context.scenario();
        if (news.isEmpty() || !appliesTo(scenario) || context.has(RunOption.CLAIM_KEY)) {
            return news;
        }
        // Committed before the look, so that of two runs at the same time, at least one sees the other.
        context.store().flush();
        OverlappingScenarios others = context.store().overlapping();
        Map<String, String> bookedBy = new HashMap<>();
        for (OverlappingScenarios.Other other : others.withSameSource()) {
            if (other.shape() == scenario.shape()) {
                continue;
            }
            Map<String, List<PendingWrite>> byTheirKey = news.stream()
                    .filter(DoubleBookingCheck::isFirstBooking)
                    .collect(Collectors.groupingBy(write -> keyIn(other, write)));
            others.sentBy(other, byTheirKey.keySet()).stream()
                    .flatMap(key -> byTheirKey.getOrDefault(key, List.of()).stream())
                    .forEach(write -> bookedBy.put(write.sourceKey(), other.name()));
        }
        bookedInEarlierShape(news).forEach(write -> bookedBy.put(write.sourceKey(), scenario.name()));
        return news.stream()
                .map(write -> bookedBy.containsKey(write.sourceKey())
                        ? write.failed(Message.of("delivery.booked-by-other-scenario", bookedBy.get(write.sourceKey())))
                        : write)
                .toList();
    }

    /** After {@code --moved}, an old record may be read again. The target has it whole or in parts, and not as it is sent now. */
    private List<PendingWrite> bookedInEarlierShape(List<PendingWrite> news) {
        boolean sendsWholes = context.scenario().shape() == ScenarioShape.WHOLE;
        List<PendingWrite> suspects = news.stream()
                .filter(write -> sends(write) && write.targetState().inTarget() != sendsWholes)
                .toList();
        Set<String> inParts = Set.copyOf(context.store()
                .overlapping()
                .sentInParts(
                        context.scenario().name(),
                        suspects.stream().map(PendingWrite::sourceKey).toList()));
        return suspects.stream()
                .filter(write -> inParts.contains(write.sourceKey()) == sendsWholes)
                .toList();
    }

    private static boolean sends(PendingWrite write) {
        return write.mapped().verdict() instanceof MappedRecord.Pieces pieces
                ? pieces.pieces().stream().anyMatch(StepRecord::isLive)
                : write.mapped().send().isPresent();
    }

    private static boolean isFirstBooking(PendingWrite write) {
        return sends(write)
                && !write.targetState().inTarget()
                && write.previous()
                        .filter(last ->
                                last.state() == RecordStatus.DELIVERED || last.state() == RecordStatus.UNCHANGED)
                        .isEmpty();
    }

    private static String keyIn(OverlappingScenarios.Other other, PendingWrite write) {
        return Optional.of(other.keyRule())
                .filter(rule -> !rule.isEmpty())
                .flatMap(rule -> KeyExtractor.byFields(rule, write.input().source()))
                .orElse(write.sourceKey());
    }
}
