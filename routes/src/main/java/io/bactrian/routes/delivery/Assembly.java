package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.Absentees;
import io.bactrian.ledger.Bundles;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.Keys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Group;
import io.bactrian.transforms.steps.Piece;
import io.bactrian.transforms.steps.Steps;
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
final class Assembly implements Door {
    private final Desk desk;
    private final Desk partsDesk;
    private final Intake sources;
    private final Mapper mapper;
    private final Intake parts;
    private final Mapper partKeys;
    private final PartOrder order;
    private final List<Group> groups;
    private final List<Steps> stretches;

    private final List<Map.Entry<Parcel, Bundle>> splits = new ArrayList<>();
    private final Set<String> unchanged = new HashSet<>();
    private final List<Part> round = new ArrayList<>();
    private final List<Bundle> finished = new ArrayList<>();
    private final List<Rejection> rejected = new ArrayList<>();
    private boolean retried;
    private Optional<Grouper> grouper = Optional.empty();
    private Closing closing = Closing.Plain.NOTHING;
    private Supplier<List<Mapped>> lastGroups = List::of;

    Assembly(Desk desk, Desk partsDesk, Intake parts) {
        Steps steps = desk.scenario().reshaping().orElseThrow();
        this.desk = desk;
        this.partsDesk = partsDesk;
        this.sources = new Intake(desk, any -> true);
        this.mapper = sources.mappers().get(0);
        this.parts = parts;
        this.partKeys = Mapper.unchecked(partsDesk);
        this.order = new PartOrder(partsDesk);
        this.groups = steps.groups();
        this.stretches = steps.stretches();
    }

    @Override
    public List<Mapped> map(List<Arrival> page, Register.Place place) {
        return sources.map(page, place);
    }

    @Override
    public List<Parcel> deduplicate(List<Mapped> page) {
        return sources.deduplicate(page);
    }

    private void enrol(List<Parcel> news, Changes changes) {
        Map<String, Set<String>> before = desk.log()
                .bundles()
                .of(news.stream().map(parcel -> parcel.record().sourceKey()).toList());
        news.forEach(parcel -> {
            List<Bundles.Member> members = Enrolment.members(
                    parcel.mapped().verdict(),
                    groups,
                    before.getOrDefault(parcel.record().sourceKey(), Set.of()));
            if (members.isEmpty()) {
                settle(
                        parcel,
                        Enrolment.failure(parcel.mapped().verdict(), groups.get(0))
                                .map(Bundles.Fate::dead)
                                .orElse(Bundles.Fate.NOTHING),
                        changes);
            } else {
                changes.enrol(
                        parcel.record(),
                        parcel.arrival().json(),
                        members,
                        parcel.replayed().isEmpty());
            }
        });
    }

    @Override
    public List<Parcel> aggregate(List<Parcel> news, Supplier<Closing> completion) {
        Changes changes = new Changes();
        if (!groups.isEmpty() && !news.isEmpty()) {
            enrol(news, changes);
        }
        desk.log().commit(changes);
        closing = completion.get();
        round.clear();
        finished.clear();
        lastGroups = List::of;
        if (groups.isEmpty()) {
            split(news);
        } else if (order.hasWaiting()) {
            order.release(round, finished);
        } else if (!closing.equals(Closing.Plain.NOTHING)) {
            gather();
            order.holdBack(round, finished);
        }
        finished.stream()
                .filter(bundle -> !bundle.isBroken() && !bundle.key().isEmpty())
                .forEach(this::addGoneParts);
        round.removeIf(part -> part.bundle().isBroken());
        return round.isEmpty()
                ? List.of()
                : parts.deduplicate(parts.map(round.stream().map(Part::arrival).toList(), Register.Place.NEW_REPLY));
    }

    /** After an edit of {@code by}, one group's key may begin another's. */
    private void addGoneParts(Bundle bundle) {
        List<String> gone = partsDesk.log().keysUnder(bundle.key()).stream()
                .filter(key -> !bundle.has(key))
                .filter(key -> groups.isEmpty() || key.indexOf('|', bundle.key().length() + 1) < 0)
                .toList();
        order.refuseLeftOver(bundle, gone);
        if (unchanged.contains(bundle.key()) && !gone.isEmpty()) {
            new RepeatedAppends(partsDesk).refuseRemappedLines(bundle, gone);
        }
        gone.forEach(key -> round.add(new Part(bundle, Arrival.gone(key))));
    }

    /** A part is known by its target key, so that it is itself wherever in the list it moves. */
    private void split(List<Parcel> news) {
        splits.clear();
        unchanged.clear();
        boolean keyed = desk.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        List<Part> unnamed = new ArrayList<>();
        news.forEach(parcel -> {
            Bundle bundle = new Bundle(
                    keyed && desk.scenario().isKeyless()
                            ? ""
                            : Keys.escape(parcel.record().sourceKey()));
            if (new RepeatedAppends(desk).hasAddedLinesOf(parcel)) {
                unchanged.add(bundle.key());
            }
            splits.add(Map.entry(parcel, bundle));
            finished.add(bundle);
            parcel.mapped().verdict().failure().ifPresent(bundle::breakOff);
            if (parcel.mapped().verdict() instanceof Mapped.Pieces pieces) {
                pieces.pieces().stream()
                        .filter(Piece::isLive)
                        .forEach(piece -> unnamed.add(new Part(bundle, Arrival.fresh(piece.row()))));
            }
        });
        List<Mapped> keys = partKeys.map(unnamed.stream().map(Part::arrival).toList(), desk.scheduled());
        for (int index = 0; index < unnamed.size(); index++) {
            Part part = unnamed.get(index);
            Mapped mapped = keys.get(index);
            String name = keyed && !mapped.targetKey().equals(TargetKey.UNKNOWN)
                    ? Mapper.asSourceKey(mapped.targetKey())
                    : mapped.sourceDigest();
            round.add(new Part(
                    part.bundle(),
                    Arrival.part(part.arrival().source(), part.bundle().name(name))));
        }
    }

    /** A part is known by its place, so that a change in how bills are numbered is noticed and makes no second bill. */
    private void gather() {
        if (grouper.isEmpty()) {
            dropAbsentees();
            grouper = Optional.of(new Grouper(
                    desk.log().bundles(),
                    groups,
                    desk.licences(),
                    (place, rows) -> mapper.apply(stretches.get(place), rows, desk.scheduled()).stream()
                            .flatMap(List::stream)
                            .toList()));
        }
        Grouper.Round next = grouper.get().next();
        List<List<Piece>> results = mapper.apply(
                stretches.get(groups.size()),
                next.rows().stream().map(Grouper.Gathered::row).toList(),
                desk.scheduled());
        for (int index = 0; index < results.size(); index++) {
            Grouper.Gathered from = next.rows().get(index);
            for (Piece piece : results.get(index)) {
                piece.failure().ifPresent(from.bundle()::breakOff);
                if (piece.isLive()) {
                    round.add(new Part(
                            from.bundle(),
                            Arrival.part(piece.row(), from.bundle().name(Integer.toString(from.number())))));
                }
            }
        }
        finished.addAll(next.finished());
        lastGroups = () -> next.describe(results);
    }

    /** A member that has left the source must leave its group. One that was read in another window is looked for there. */
    private void dropAbsentees() {
        Absentees absentees = desk.log().bundles().absentees();
        if (!retried) {
            absentees.retryEmptyGroups();
            retried = true;
        }
        if (closing.equals(Closing.Plain.EVERYTHING)) {
            absentees.meetTheirGroups();
            absentees.drop();
        } else if (closing instanceof Closing.OfWindow read) {
            if (groups.stream().anyMatch(Group::isComplete)) {
                absentees.drop();
                return;
            }
            absentees.dropWithin(
                    new Absentees.Span(read.window().start(), read.window().end()));
            absentees
                    .elsewhere()
                    .forEach((span, keys) -> desk.lookups()
                            .call(() ->
                                    absentees.drop(read.missing().apply(new Window(span.start(), span.end()), keys))));
        }
    }

    @Override
    public boolean endRound() {
        Map<String, TrackedRecord> sent =
                partsDesk.log().recall(0, round.stream().map(Part::key).toList());
        round.forEach(part -> part.bundle().meet(fate(requireNonNull(sent.get(part.key())))));
        Changes changes = new Changes();
        boolean more = false;
        if (groups.isEmpty()) {
            splits.forEach(split -> settle(split.getKey(), split.getValue().fate(), changes));
        } else if (grouper.isPresent()) {
            desk.log().bundles().sent(finished.stream().collect(Collectors.toMap(Bundle::key, Bundle::fate)));
            more = order.hasWaiting() || grouper.get().hasMore() || settleSomeMembers(changes);
            grouper = more ? grouper : Optional.empty();
        }
        desk.log().commit(changes);
        return more;
    }

    private static Bundles.Fate fate(TrackedRecord part) {
        State state = part.sighting().orElseThrow().state();
        String name = part.targetKey().value().isEmpty() ? "" : part.targetKey().value() + ": ";
        return part.letter()
                .filter(any -> state == State.DEAD)
                .map(letter -> new Bundles.Fate(state, Message.text(name, letter.reason()), letter.held()))
                .orElse(new Bundles.Fate(state, Message.NONE, false));
    }

    /** @return whether there were any left */
    private boolean settleSomeMembers(Changes changes) {
        List<Bundles.Waiting> waiting = desk.log().bundles().takeWaiting();
        Map<String, TrackedRecord> records = desk.log()
                .recall(0, waiting.stream().map(Bundles.Waiting::sourceKey).toList());
        for (Bundles.Waiting member : waiting) {
            TrackedRecord record = requireNonNull(records.get(member.sourceKey()));
            Arrival source = new Arrival(
                    Row.of(Map.of()),
                    member.source(),
                    "",
                    record.letter().filter(any -> closing.equals(Closing.Plain.REPLAY)),
                    Optional.empty(),
                    false);
            Mapped mapped = new Mapped(source, member.sourceKey(), TargetKey.UNKNOWN, new Mapped.Filtered());
            settle(new Parcel(desk, record, record, mapped, record.sighting(), false), member.fate(), changes);
        }
        return !waiting.isEmpty();
    }

    /** A record whose parts wait to replace a table stays pending with them. */
    private void settle(Parcel parcel, Bundles.Fate fate, Changes changes) {
        if (fate.state() == State.DEAD) {
            rejected.add(new Rejection(parcel, fate.reason(), fate.held()));
        } else if (fate.state() != State.PENDING) {
            State state = parcel.deliveredBefore() && fate.state() == State.UNCHANGED ? State.DELIVERED : fate.state();
            parcel.record().apply(new RecordEvent.Settled(state));
            changes.closeLetter(
                    parcel.record(),
                    state == State.DELIVERED ? DeadLetter.Closing.DELIVERED : DeadLetter.Closing.SUPERSEDED,
                    desk.now());
            changes.save(parcel.record());
        }
    }

    @Override
    public List<Rejection> takeRejections() {
        List<Rejection> taken = List.copyOf(rejected);
        rejected.clear();
        return taken;
    }

    @Override
    public List<Mapped> lastGroups() {
        return lastGroups.get();
    }

    @Override
    public Optional<String> sharedKey() {
        return sources.sharedKey();
    }

    @Override
    public List<Mapper> mappers() {
        return Stream.concat(Stream.of(mapper), parts.mappers().stream()).toList();
    }
}
