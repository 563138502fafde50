package io.bactrian.routes.delivery;

import io.bactrian.connectors.Pushed;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Holding;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Keys;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RepeatedName;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.expression.FieldCensus;
import io.bactrian.transforms.expression.Scope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Lookups;
import io.bactrian.transforms.steps.Piece;
import io.bactrian.transforms.steps.Steps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs records through steps and finds their keys. It calls no target. */
public final class Mapper {
    /** @param result the reply of the target before */
    public record Input(
            Arrival arrival, Instant scheduled, @Nullable Object result) {}

    private final Scenario scenario;
    private final Steps steps;
    private final Target target;
    private final Lookups lookups;
    private final boolean toPieces;
    private final boolean asItCame;
    private final boolean fromSource;
    private final String writeSettings;
    private final FieldCensus census = new FieldCensus();
    private Optional<SourceNames> names = Optional.empty();
    private final Map<String, Long> passed = new HashMap<>();

    /** For a scenario that splits or groups, it stops at the pieces; for any other, it gives what one target is sent. */
    private Mapper(Scenario scenario, int leg, Lookups lookups) {
        this.scenario = scenario;
        this.toPieces = scenario.reshaping().isPresent();
        this.steps = scenario.reshaping()
                .map(all -> all.stretches().get(0))
                .orElse(scenario.outputs().get(leg).steps());
        this.target = scenario.outputs().get(leg).target();
        this.lookups = lookups;
        this.asItCame = steps.labels().isEmpty();
        this.fromSource = leg == 0 && !scenario.isParts();
        this.writeSettings = target.spec().writeSettings();
    }

    /** For keys alone: it checks no name. */
    static Mapper unchecked(Desk desk) {
        return new Mapper(desk.scenario(), 0, desk.lookups());
    }

    /** For a run, which remembers the names that its source has had. */
    static Mapper of(Desk desk) {
        Mapper mapper = new Mapper(desk.scenario(), desk.leg(), desk.lookups());
        mapper.names = Optional.of(new SourceNames(desk)).filter(any -> !desk.has(Licence.DRY_RUN));
        return mapper;
    }

    /** How many pieces have passed each step up to the first target, by the step's id. */
    public static Map<String, Long> passed(List<Mapper> mappers) {
        Map<String, Long> all = new TreeMap<>();
        mappers.forEach(mapper -> mapper.passed.forEach(all::putIfAbsent));
        return all;
    }

    /** The fields that an expression asked for and that no record so far has had. */
    public static List<String> fieldsNeverFound(List<Mapper> mappers) {
        return mappers.stream()
                .flatMap(mapper -> mapper.census.neverFound().stream())
                .distinct()
                .toList();
    }

    /** What today's steps make of these records, as each was when it was last delivered. */
    static List<Mapped> mapCopies(Desk desk, List<TrackedRecord> records) {
        return records.isEmpty()
                ? List.of()
                : unchecked(desk)
                        .map(
                                records.stream()
                                        .map(record -> Arrival.fresh(
                                                Row.of(Copy.of(record.copy()).source())))
                                        .toList(),
                                desk.scheduled());
    }

    /** For a first target, which follows no reply. */
    List<Mapped> map(List<Arrival> arrivals, Instant scheduled) {
        return map(arrivals.stream()
                .map(arrival -> new Input(arrival, scheduled, null))
                .toList());
    }

    public List<Mapped> map(List<Input> inputs) {
        List<Mapped> mapped = map(inputs, census);
        if (inputs.stream().allMatch(input -> input.arrival().identity().isEmpty())) {
            names.ifPresent(source -> source.refuseLostColumns(census));
        }
        return leavingOutUnknown(unknown -> map(inputs, unknown))
                .map(known -> IntStream.range(0, mapped.size())
                        .mapToObj(index -> withoutUnknown(mapped.get(index), known.get(index)))
                        .toList())
                .orElse(mapped);
    }

    private List<Mapped> map(List<Input> inputs, FieldCensus fields) {
        List<Scope> scopes = inputs.stream()
                .map(input -> scope(input.arrival().source(), input.scheduled(), input.result(), fields))
                .toList();
        List<List<Steps.Label>> passages =
                inputs.stream().<List<Steps.Label>>map(any -> new ArrayList<>()).toList();
        List<List<Piece>> pieces = steps.apply(
                scopes, lookups, (record, step) -> passages.get(record).add(step));
        return IntStream.range(0, inputs.size())
                .mapToObj(index ->
                        mapped(inputs.get(index).arrival(), scopes.get(index), pieces.get(index), passages.get(index)))
                .toList();
    }

    /** Maps the page once more, if need be, without the values that would clear a field for no reason. */
    private <T> Optional<T> leavingOutUnknown(Function<FieldCensus, T> mapping) {
        boolean replaces = scenario.replaces();
        return names.filter(source ->
                        source.review(census) && (replaces || target.spec().keying() != TargetSpec.Keying.NONE))
                .map(source -> source.withUnknown(mapping))
                .filter(any -> !replaces);
    }

    /** A replacement cannot leave a field as it is. */
    void refuseToClear(Predicate<String> hasValues) {
        names.ifPresent(source -> source.refuseToClear(hasValues));
    }

    /** A record that is read keeps its digest, so that the first sight of a field does not make every other record new. */
    private Mapped withoutUnknown(Mapped full, Mapped known) {
        if (toPieces) {
            return scenario.groups().isEmpty()
                            && known.verdict().failure().isEmpty()
                            && full.verdict().failure().isEmpty()
                    ? known
                    : full;
        }
        if (full.send().isEmpty() || known.send().isEmpty() || !full.targetKey().equals(known.targetKey())) {
            return full;
        }
        return scenario.input().sendsPartialRecords()
                ? known
                : known.digested(
                        (known.send().get().digest().equals(full.send().get().digest()) ? "" : Holding.WITHOUT_UNKNOWN)
                                + full.send().get().digest());
    }

    /** Runs a later stretch of the steps, as after a group. */
    List<List<Piece>> apply(Steps stretch, List<Row> rows, Instant scheduled) {
        List<List<Piece>> pieces = stretch.apply(
                scopes(rows, scheduled, census), lookups, (record, step) -> passed.merge(step.id(), 1L, Long::sum));
        List<Steps> all = scenario.reshaping().orElseThrow().stretches();
        // An earlier stretch must give the next group all its fields.
        return leavingOutUnknown(
                        unknown -> stretch.apply(scopes(rows, scheduled, unknown), lookups, (record, step) -> {}))
                .filter(any -> stretch.labels().equals(all.get(all.size() - 1).labels()))
                .map(known -> IntStream.range(0, pieces.size())
                        .mapToObj(index ->
                                (isSound(pieces.get(index)) && isSound(known.get(index)) ? known : pieces).get(index))
                        .toList())
                .orElse(pieces);
    }

    private static boolean isSound(List<Piece> pieces) {
        return pieces.stream().allMatch(piece -> piece.failure().isEmpty());
    }

    private List<Scope> scopes(List<Row> rows, Instant scheduled, FieldCensus fields) {
        return rows.stream().map(row -> scope(row, scheduled, null, fields)).toList();
    }

    /** A page may come again, so the steps that a record has passed count only at its first read. */
    void count(Parcel parcel) {
        if (!parcel.arrival().isGone() && !parcel.isRepeat()) {
            parcel.mapped().passed().forEach(step -> passed.merge(step.id(), 1L, Long::sum));
        }
    }

    private Scope scope(Row source, Instant scheduled, @Nullable Object result, FieldCensus fields) {
        Map<String, @Nullable Object> variables = new HashMap<>();
        variables.put(Vocabulary.RUN_SCHEDULED, scheduled.atZone(scenario.zone()));
        variables.put(Vocabulary.RESULT, result);
        return new Scope(source, variables, source.fields().isEmpty() ? new FieldCensus() : fields);
    }

    private Mapped mapped(Arrival arrival, Scope record, List<Piece> pieces, List<Steps.Label> passage) {
        boolean unreadable = arrival.source().fields().containsKey(Pushed.UNREADABLE);
        Optional<TargetKey> key = toPieces || unreadable || arrival.isGone()
                ? Optional.empty()
                : keyOf(pieces.get(0).row());
        Optional<String> sourceKey = Optional.empty();
        Optional<String> version = Optional.empty();
        Mapped.Verdict verdict;
        try {
            if (unreadable) {
                throw new RecordException(
                        arrival.source().fields().get(Pushed.REASON) instanceof String reason
                                ? Message.fromStored(reason)
                                : Message.of(
                                        "delivery.not-json-utf-no",
                                        arrival.source().fields().get(Pushed.UNREADABLE)));
            }
            sourceKey = scenario.input().key().map(rule -> rule.apply(record));
            version = scenario.input().version().map(rule -> Versions.checked(rule.apply(record), scenario.zone()));
            RepeatedName.refuse(arrival.source().fields());
            verdict = arrival.isGone() ? new Mapped.Filtered() : verdict(arrival, record, pieces, key);
        } catch (RecordException e) {
            verdict = new Mapped.Failed(e.reason());
        }

        boolean knownByTargetKey = scenario.input().key().isEmpty() && !scenario.isKeyless();
        return new Mapped(
                arrival,
                sourceKey
                        .or(() -> key.filter(any -> knownByTargetKey).map(Mapper::asSourceKey))
                        .orElseGet(() -> "(no key) " + arrival.digest()),
                version,
                key.orElse(TargetKey.UNKNOWN),
                verdict,
                passage);
    }

    private Mapped.Verdict verdict(Arrival arrival, Scope record, List<Piece> pieces, Optional<TargetKey> key) {
        Optional<Message> objection =
                fromSource ? scenario.input().origin().objection(arrival.source(), scenario::reads) : Optional.empty();
        if (objection.isPresent()
                && pieces.stream()
                        .anyMatch(piece -> piece.isLive() || piece.failure().isPresent())) {
            return new Mapped.Failed(objection.get());
        }
        if (toPieces) {
            return new Mapped.Pieces(pieces);
        }
        Piece piece = pieces.get(0);
        if (!piece.isLive()) {
            return Mapped.unsent(piece.failure());
        }
        if (key.isEmpty()) {
            // It says why there is none.
            target.key(piece.row());
        }
        String json = asItCame && Json.isInFull(arrival.json())
                ? arrival.json()
                : piece.row().toJson();
        Row row = piece.row();
        for (Template request : target.spec().templates()) {
            row = request.complete(record.with(row));
        }
        return new Mapped.Send(
                row,
                row.fields().size() == piece.row().fields().size() ? json : row.toJson(),
                Digests.fingerprint(writeSettings + target.comparedPart(piece.row(), json)));
    }

    private Optional<TargetKey> keyOf(Row row) {
        try {
            return Optional.of(target.key(row));
        } catch (RecordException e) {
            return Optional.empty();
        }
    }

    static String asSourceKey(TargetKey key) {
        return key.scope().isEmpty() ? key.value() : Keys.join(List.of(key.value(), key.scope()));
    }
}
