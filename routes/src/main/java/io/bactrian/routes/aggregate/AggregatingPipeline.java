package io.bactrian.routes.aggregate;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.GroupStore;
import io.bactrian.ledger.GroupStore.GroupOutcome;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.MissingGroupMembers;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.deadletter.DeadLetterWriter;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.Deduplicator;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.Pipeline;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.routes.process.SampleCollector;
import io.bactrian.routes.process.SimplePipeline;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.routes.read.ReadCompletion;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.routes.write.DuplicateAppendCheck;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.GroupStep;
import io.bactrian.transforms.steps.StepChain;
import io.bactrian.transforms.steps.StepRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pipeline of a scenario that splits or groups. The parts are delivered and remembered as records of their own, and
 * each source record then takes the worst of what became of its parts.
 */
public final class AggregatingPipeline implements Pipeline {
    private final TargetContext context;
    private final TargetContext partsContext;
    private final SimplePipeline sources;
    private final RecordMapper mapper;
    private final SimplePipeline parts;
    private final RecordMapper partKeys;
    private final GroupPartSequencer order;
    private final List<GroupStep> groups;
    private final GroupMembership membership;
    private final List<StepChain> segments;

    private final List<Map.Entry<PendingWrite, RecordGroup>> splits = new ArrayList<>();
    private final Set<String> unchanged = new HashSet<>();
    private final List<ReshapedRecord> round = new ArrayList<>();
    private final List<RecordGroup> finished = new ArrayList<>();
    private final List<Rejection> rejected = new ArrayList<>();
    private final SampleCollector samples = new SampleCollector();
    private boolean retried;
    private Optional<GroupAggregator> aggregator = Optional.empty();
    private ReadCompletion completion = ReadCompletion.Plain.NOTHING;
    private Supplier<List<MappedRecord>> lastGroups = List::of;

    public AggregatingPipeline(TargetContext context, TargetContext partsContext, SimplePipeline parts) {
        StepChain steps = context.scenario().reshaping().orElseThrow();
        this.context = context;
        this.partsContext = partsContext;
        this.sources = new SimplePipeline(context, any -> true);
        this.mapper = sources.mappers().get(0);
        this.parts = parts;
        this.partKeys = RecordMapper.unchecked(partsContext);
        this.order = new GroupPartSequencer(partsContext);
        this.groups = steps.groups();
        this.membership = new GroupMembership(groups, context.scenario().input().origin());
        this.segments = steps.segments();
    }

    @Override
    public List<MappedRecord> map(List<SourceRecord> page, Deduplicator.PagePosition place) {
        return sources.map(page, place);
    }

    @Override
    public List<PendingWrite> deduplicate(List<MappedRecord> page) {
        return sources.deduplicate(page);
    }

    private void addMembers(List<PendingWrite> news, LedgerChanges changes) {
        List<String> keys = news.stream().map(PendingWrite::sourceKey).toList();
        Map<String, Set<String>> before = context.store().groups().of(keys);
        for (PendingWrite write : news) {
            List<GroupStore.Member> members = membership.of(write, before.getOrDefault(write.sourceKey(), Set.of()));
            if (members.isEmpty()) {
                Optional<Message> failure =
                        GroupMembership.failure(write.mapped().verdict(), groups.get(0));
                settle(write, failure.map(GroupOutcome::dead).orElse(GroupOutcome.NOTHING), changes);
            } else {
                changes.addMembers(write.record(), write.input().json(), members, membership.originOf(write));
            }
        }
    }

    @Override
    public List<PendingWrite> aggregate(List<PendingWrite> news, Supplier<ReadCompletion> readCompletion) {
        LedgerChanges changes = new LedgerChanges();
        news.forEach(write -> write.noteFiltered(changes));
        if (!groups.isEmpty() && !news.isEmpty()) {
            addMembers(news, changes);
        }
        context.store().commit(changes);
        completion = readCompletion.get();
        round.clear();
        finished.clear();
        lastGroups = List::of;
        if (groups.isEmpty()) {
            split(news);
        } else if (order.hasWaiting()) {
            order.release(round, finished);
        } else if (!completion.equals(ReadCompletion.Plain.NOTHING)) {
            gather();
            order.holdBack(round, finished);
        }
        if (context.has(RunOption.RESEND)) {
            keepFailedOwed();
        }
        finished.stream()
                .filter(group -> !group.hasFailed() && !group.key().isEmpty())
                .forEach(this::addGoneParts);
        round.removeIf(part -> part.group().hasFailed());
        List<SourceRecord> inputs = round.stream().map(ReshapedRecord::input).toList();
        return inputs.isEmpty() ? List.of() : parts.deduplicate(parts.map(inputs, Deduplicator.PagePosition.NEW_REPLY));
    }

    /** The parts of what failed in the steps never reach the target's route, which would note that they are owed. */
    private void keepFailedOwed() {
        List<String> keys = finished.stream()
                .filter(group -> group.hasFailed() && !group.key().isEmpty())
                .flatMap(group -> partsContext.store().keysUnder(group.key()).stream())
                .toList();
        LedgerChanges changes = new LedgerChanges();
        DeadLetterWriter.keepOwed(
                partsContext,
                partsContext.store().load(0, keys).values().stream()
                        .filter(TrackedRecord::isLiveInTarget)
                        .toList(),
                changes);
        partsContext.store().commit(changes);
    }

    /** After an edit of {@code by}, one group's key may begin another's. */
    private void addGoneParts(RecordGroup group) {
        List<String> gone = partsContext.store().keysUnder(group.key()).stream()
                .filter(key -> !group.has(key))
                .filter(key -> groups.isEmpty() || key.indexOf('|', group.key().length() + 1) < 0)
                .toList();
        order.refuseLeftOver(group, gone);
        if (unchanged.contains(group.key()) && !gone.isEmpty()) {
            new DuplicateAppendCheck(partsContext).refuseRemappedLines(group, gone);
        }
        gone.forEach(key -> round.add(new ReshapedRecord(group, SourceRecord.gone(key))));
    }

    /** A part is known by its target key, so that it is itself wherever in the list it moves. */
    private void split(List<PendingWrite> news) {
        splits.clear();
        unchanged.clear();
        boolean keyed = context.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        List<ReshapedRecord> unnamed = new ArrayList<>();
        news.forEach(write -> {
            RecordGroup group = new RecordGroup(
                    keyed && context.scenario().isKeyless() ? "" : RecordKeys.escape(write.sourceKey()));
            if (new DuplicateAppendCheck(context).hasAddedLinesOf(write)) {
                unchanged.add(group.key());
            }
            splits.add(Map.entry(write, group));
            finished.add(group);
            write.mapped().verdict().failure().ifPresent(group::fail);
            if (write.mapped().verdict() instanceof MappedRecord.Pieces pieces) {
                pieces.pieces().stream()
                        .filter(StepRecord::isLive)
                        .forEach(piece -> unnamed.add(new ReshapedRecord(group, SourceRecord.fresh(content(piece)))));
            }
        });
        List<MappedRecord> keys =
                partKeys.map(unnamed.stream().map(ReshapedRecord::input).toList(), context.scheduled());
        for (int index = 0; index < unnamed.size(); index++) {
            ReshapedRecord part = unnamed.get(index);
            MappedRecord mapped = keys.get(index);
            String name = keyed && !mapped.targetKey().equals(TargetKey.UNKNOWN)
                    ? RecordMapper.asSourceKey(mapped.targetKey())
                    : mapped.sourceDigest();
            round.add(ReshapedRecord.named(part.group(), part.input().source(), name));
        }
    }

    /** A part is known by its place, so that a change in how bills are numbered is noticed and makes no second bill. */
    private void gather() {
        if (aggregator.isEmpty()) {
            dropMissingMembers();
            aggregator = Optional.of(
                    new GroupAggregator(context.store().groups(), groups, context.options(), this::applySegment));
        }
        GroupAggregator.Round next = aggregator.get().next();
        List<Row> rows = next.rows().stream().map(GroupAggregator.Gathered::row).toList();
        List<List<StepRecord>> results = mapper.apply(segments.get(groups.size()), rows, context.scheduled());
        for (int index = 0; index < results.size(); index++) {
            GroupAggregator.Gathered from = next.rows().get(index);
            for (StepRecord piece : results.get(index)) {
                piece.failure().ifPresent(from.group()::fail);
                if (piece.isLive()) {
                    round.add(ReshapedRecord.named(from.group(), content(piece), Integer.toString(from.number())));
                }
            }
        }
        finished.addAll(next.finished());
        lastGroups = () -> next.describe(results);
    }

    private Row content(StepRecord piece) {
        return context.scenario().targetsReadSource() ? piece.rowWithSources() : piece.row();
    }

    private List<StepRecord> applySegment(int place, List<Row> rows) {
        return mapper.apply(segments.get(place), rows, context.scheduled()).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** A member that has left the source must leave its group. One that was read in another window is looked for there. */
    private void dropMissingMembers() {
        MissingGroupMembers missingMembers = context.store().groups().missingMembers();
        if (!retried && !(completion instanceof ReadCompletion.OfGiven)) {
            missingMembers.retryEmptyGroups();
            retried = true;
        }
        if (completion.equals(ReadCompletion.Plain.EVERYTHING)) {
            missingMembers.markTheirGroupsDue();
            missingMembers.drop();
        } else if (completion instanceof ReadCompletion.OfGiven given) {
            given.span()
                    .ifPresent(
                            span -> missingMembers.noteWindow(new MissingGroupMembers.Span(span.start(), span.end())));
        } else if (completion instanceof ReadCompletion.OfWindow read) {
            if (groups.stream().anyMatch(GroupStep::isComplete)) {
                missingMembers.drop();
                return;
            }
            missingMembers.dropWithin(new MissingGroupMembers.Span(
                    read.window().start(), read.window().end()));
            missingMembers
                    .elsewhere()
                    .forEach((span, keys) -> context.lookups()
                            .call(() -> missingMembers.drop(
                                    read.missing().apply(new Window(span.start(), span.end()), keys))));
        }
    }

    @Override
    public boolean endRound() {
        Map<String, TrackedRecord> sent = partsContext
                .store()
                .load(0, round.stream().map(ReshapedRecord::key).toList());
        round.forEach(part -> part.group().addOutcome(outcome(requireNonNull(sent.get(part.key())))));
        LedgerChanges changes = new LedgerChanges();
        boolean more = false;
        if (groups.isEmpty()) {
            splits.forEach(split -> settle(split.getKey(), split.getValue().outcome(), changes));
        } else if (aggregator.isPresent()) {
            context.store()
                    .groups()
                    .sent(finished.stream().collect(Collectors.toMap(RecordGroup::key, RecordGroup::outcome)));
            more = order.hasWaiting() || aggregator.get().hasMore() || settleSomeMembers(changes);
            aggregator = more ? aggregator : Optional.empty();
        }
        context.store().commit(changes);
        return more;
    }

    private static GroupOutcome outcome(TrackedRecord part) {
        RecordStatus state = part.lastRead().orElseThrow().state();
        String name = part.targetKey().value().isEmpty() ? "" : part.targetKey().value() + ": ";
        return part.letter()
                .filter(any -> state == RecordStatus.DEAD)
                .map(letter -> new GroupOutcome(state, Message.text(name, letter.reason()), letter.held()))
                .orElse(new GroupOutcome(state, Message.NONE, false));
    }

    /** @return whether there were any left */
    private boolean settleSomeMembers(LedgerChanges changes) {
        List<GroupStore.Waiting> waiting = context.store().groups().takeWaiting();
        Map<String, TrackedRecord> records = context.store()
                .load(0, waiting.stream().map(GroupStore.Waiting::sourceKey).toList());
        for (GroupStore.Waiting member : waiting) {
            TrackedRecord record = requireNonNull(records.get(member.sourceKey()));
            Optional<DeadLetter> replayed =
                    record.letter().filter(any -> completion.equals(ReadCompletion.Plain.REPLAY));
            SourceRecord source =
                    new SourceRecord(Row.of(Map.of()), member.source(), "", replayed, Optional.empty(), false);
            MappedRecord mapped =
                    new MappedRecord(source, member.sourceKey(), TargetKey.UNKNOWN, new MappedRecord.Filtered());
            PendingWrite write = new PendingWrite(context, record, record, mapped, record.lastRead(), false);
            settle(write, member.outcome(), changes);
        }
        return !waiting.isEmpty();
    }

    /** A record whose parts wait to replace a table stays pending with them. */
    private void settle(PendingWrite write, GroupOutcome outcome, LedgerChanges changes) {
        if (outcome.state() == RecordStatus.DEAD) {
            rejected.add(new Rejection(write, outcome.reason(), outcome.held()));
        } else if (outcome.state() != RecordStatus.PENDING) {
            RecordStatus state = write.deliveredBefore() && outcome.state() == RecordStatus.UNCHANGED
                    ? RecordStatus.DELIVERED
                    : outcome.state();
            write.apply(new RecordTransition.Settled(state));
            DeadLetter.Closing closing =
                    state == RecordStatus.DELIVERED ? DeadLetter.Closing.DELIVERED : DeadLetter.Closing.SUPERSEDED;
            changes.closeLetter(write.record(), closing, context.now());
            if (state == RecordStatus.DELIVERED) {
                changes.noteIfNew(write.event(RecordHistoryEvent.Kind.DELIVERED, Message.of("delivery.sent-in-parts")));
            }
            if (state == RecordStatus.DELIVERED || state == RecordStatus.UNCHANGED) {
                samples.offer(write, changes);
            }
            changes.save(write.record());
        }
    }

    @Override
    public List<Rejection> takeRejections() {
        List<Rejection> taken = List.copyOf(rejected);
        rejected.clear();
        return taken;
    }

    @Override
    public List<MappedRecord> lastGroups() {
        return lastGroups.get();
    }

    @Override
    public Optional<String> sharedKey() {
        return sources.sharedKey();
    }

    @Override
    public List<RecordMapper> mappers() {
        return Stream.concat(Stream.of(mapper), parts.mappers().stream()).toList();
    }
}
