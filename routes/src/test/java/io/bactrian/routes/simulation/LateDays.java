package io.bactrian.routes.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Finding;
import io.bactrian.routes.RunRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Two more days of a history, with what no run can see: commits that come days late, writes that land after settle, and edits by hand.
 * The next recheck must deliver or report each, and report nothing else.
 */
record LateDays(World world, Model model, Operator operator) {
    private static final int BY_HAND = 99;
    private static final Duration LATEST = Duration.ofDays(2);

    void play() {
        boolean compares = model.job.recovery == TargetSpec.Recovery.REPEAT;
        model.shop.longestCommit = (int) LATEST.toSeconds();
        model.erp.isSlow = compares;
        model.isEditedByHand = true;
        world.resumeFaults();
        for (int round = 0; round < 2; round++) {
            IntStream.range(0, 1 + world.dice.nextInt(4)).forEach(any -> model.shop.change());
            world.pass(Duration.ofMinutes(10));
            operator.run(RunRequest.Pull.ORDINARY);
            if (compares) {
                editByHand();
            }
        }
        model.shop.longestCommit = 290;
        if (world.dice.nextInt(4) == 0) {
            world.pass(Duration.ofDays(1));
            operator.run(RunRequest.Pull.ORDINARY);
            operator.recheck();
            world.pass(LATEST.minusDays(1));
        } else {
            world.pass(LATEST);
        }
        world.stopFaults();
        operator.finish();
        // A table's content is not kept, so after an edit of the mapping nothing says what it was sent.
        // And to a target that only adds rows, a record that comes again is then rightly a changed one.
        if (model.job != Job.GROUPS
                && model.job != Job.APPENDS
                && !model.erp.spec().has(TargetSpec.Feature.FETCHES_RECORDS)
                && !model.forgot
                && world.dice.nextBoolean()) {
            model.file = model.file.adding(model.file.tens() + 10);
            world.tell("EDIT mapping, with no backfill");
        }
        model.erp.sent.clear();
        assertThat(operator.recheck()).as("the recheck ends well").isTrue();
        model.erp.sent.forEach(write -> world.tell("RECHECK delivers " + write));
        assertThat(model.erp.sent)
                .as("sent by the recheck")
                .allMatch(write -> model.shop.cameLate.contains(write.key()));
        check(operator.findings(), operator.letters());
    }

    private void editByHand() {
        List<String> keys = List.copyOf(model.erp.rows.keySet());
        if (keys.size() > 1) {
            String key = keys.get(world.dice.nextInt(keys.size()));
            switch (world.dice.nextInt(4)) {
                case 0 -> model.erp.rows.remove(key);
                case 1 -> model.erp.rows.get(key).set(0, BY_HAND);
                case 2 -> model.erp.rows.get(key).add(BY_HAND);
                default -> {}
            }
            world.tell("BY HAND " + key + " is " + model.erp.rows.get(key));
        }
    }

    /** By key, without what the mapping adds. */
    private Map<String, Integer> expected() {
        return model.shop.orders().stream()
                .filter(model.file::keeps)
                .collect(Collectors.toMap(
                        order -> model.job == Job.GROUPS ? order.shop() : Integer.toString(order.id()),
                        Shop.Order::value,
                        Integer::sum));
    }

    /** Where the target is not as the source would have it. */
    private Set<String> wrongKeys() {
        Map<String, Integer> expected = expected();
        return Stream.concat(expected.keySet().stream(), model.erp.rows.keySet().stream())
                .filter(key -> {
                    List<Integer> rows = model.erp.rows.getOrDefault(key, List.of());
                    boolean single = rows.size() == 1 || (model.job == Job.APPENDS && !rows.isEmpty());
                    return !single
                            || !expected.containsKey(key)
                            || rows.get(rows.size() - 1) == BY_HAND
                            || rows.get(rows.size() - 1) % 10 != expected.get(key) % 10;
                })
                .collect(Collectors.toSet());
    }

    private void check(List<Finding> findings, Set<String> letters) {
        findings.forEach(finding -> world.tell("FINDING " + finding.kind() + " " + finding.shownKey()));
        Set<String> wrong = wrongKeys();
        Set<String> inSource = model.shop.orders().stream()
                .map(order -> Integer.toString(order.id()))
                .collect(Collectors.toSet());
        assertThat(findings)
                .as("findings, where %s are wrong", wrong)
                .allMatch(finding -> wrong.contains(finding.shownKey())
                        // Somebody has deleted it, and the source's window cannot show that it has lost it too.
                        || (finding.kind() == Finding.Kind.MISSING
                                && model.job != Job.GROUPS
                                && !inSource.contains(finding.shownKey())));
        Set<String> reported = findings.stream().map(Finding::shownKey).collect(Collectors.toSet());
        Set<String> expected = expected().keySet();
        assertThat(wrong)
                .as("wrong in the target, with the findings %s", reported)
                .allMatch(key -> reported.contains(key)
                        || (model.job == Job.GROUPS ? !letters.isEmpty() : letters.contains(key))
                        // A record that should not be there can be found only by reading the target, and only if the
                        // ledger knows it.
                        || (!expected.contains(key)
                                && (model.job.recovery != TargetSpec.Recovery.REPEAT
                                        || model.forgot
                                        || (model.job != Job.GROUPS && !inSource.contains(key)))));
    }
}
