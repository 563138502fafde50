package io.bactrian.routes.process;

import io.bactrian.connectors.InboundMessage;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.DuplicateJsonName;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.data.UnreadableValue;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.FieldUsage;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.LookupCache;
import io.bactrian.transforms.steps.MappedFields;
import io.bactrian.transforms.steps.StepChain;
import io.bactrian.transforms.steps.StepRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs records through steps and finds their keys. It calls no target. */
public final class RecordMapper {
    /** With its digest, the name of a record whose key could not be found. */
    public static final String NO_KEY = "(no key) ";

    private static final int LONGEST_NAME = 80;

    /** @param result the reply of the target before */
    public record Input(
            SourceRecord input, Instant scheduled, @Nullable Object result) {}

    /** The records of a page share them, as a rule. */
    private record Variables(Instant scheduled, @Nullable Object result, Map<String, @Nullable Object> values) {}

    private final Scenario scenario;
    private final StepChain steps;
    private final Target target;
    private final LookupCache lookups;
    private final boolean toPieces;
    private final boolean readsSource;
    private final boolean asItCame;
    private final boolean fromSource;
    private final String writeSettings;
    private final FieldUsage usage = new FieldUsage();
    private Optional<UnknownSourceFieldCheck> names = Optional.empty();
    private final Map<String, Long> passed = new HashMap<>();
    private final PagesMappedAhead ahead = new PagesMappedAhead();
    private @Nullable Variables lastVariables;

    /** For a scenario that splits or groups, it stops at the pieces; for any other, it gives what one target is sent. */
    private RecordMapper(Scenario scenario, int targetIndex, LookupCache lookups) {
        this.scenario = scenario;
        this.toPieces = scenario.reshaping().isPresent();
        this.steps = scenario.reshaping()
                .map(all -> all.segments().get(0))
                .orElse(scenario.outputs().get(targetIndex).steps());
        this.target = scenario.outputs().get(targetIndex).target();
        this.lookups = lookups;
        this.readsSource = scenario.targetsReadSource();
        this.asItCame = steps.labels().isEmpty() && !readsSource;
        this.fromSource = targetIndex == 0 && !scenario.isParts();
        this.writeSettings = target.spec().writeSettings();
    }

    /** For keys alone: it checks no name. */
    public static RecordMapper unchecked(TargetContext context) {
        return new RecordMapper(context.scenario(), 0, context.lookups());
    }

    /** For a run, which remembers the names that its source has had. */
    public static RecordMapper of(TargetContext context) {
        RecordMapper mapper = new RecordMapper(context.scenario(), context.targetIndex(), context.lookups());
        mapper.names = Optional.of(new UnknownSourceFieldCheck(context)).filter(any -> !context.has(RunOption.DRY_RUN));
        return mapper;
    }

    /** How many pieces have passed each step up to the first target, by the step's id. */
    public static Map<String, Long> passed(List<RecordMapper> mappers) {
        Map<String, Long> all = new TreeMap<>();
        mappers.forEach(mapper -> mapper.passed.forEach(all::putIfAbsent));
        return all;
    }

    /** The fields that an expression asked for and that no record so far has had. */
    public static List<String> fieldsNeverFound(List<RecordMapper> mappers) {
        return mappers.stream()
                .flatMap(mapper -> mapper.usage.neverFound().stream())
                .distinct()
                .toList();
    }

    /** What today's steps make of these records, as each was when it was last delivered. */
    public static List<MappedRecord> mapSnapshots(TargetContext context, List<TrackedRecord> records) {
        return mapAgain(
                context,
                records.stream()
                        .map(record ->
                                Row.of(RecordSnapshot.of(record.snapshot()).source()))
                        .toList());
    }

    static List<MappedRecord> mapAgain(TargetContext context, List<Row> sources) {
        return sources.isEmpty()
                ? List.of()
                : unchecked(context)
                        .map(sources.stream().map(SourceRecord::fresh).toList(), context.scheduled());
    }

    /** May be called on another thread, for a page that is soon to be mapped. */
    public void mapAhead(List<SourceRecord> page, Instant scheduled) {
        if (!toPieces && !steps.callsOut()) {
            FieldUsage own = new FieldUsage();
            ahead.add(new PagesMappedAhead.Page(map(withoutReplies(page, scheduled), own), own));
        }
    }

    private static List<Input> withoutReplies(List<SourceRecord> page, Instant scheduled) {
        return page.stream().map(input -> new Input(input, scheduled, null)).toList();
    }

    /** For a first target, which follows no reply. */
    public List<MappedRecord> map(List<SourceRecord> page, Instant scheduled) {
        List<Input> inputs = withoutReplies(page, scheduled);
        Optional<PagesMappedAhead.Page> ready = ahead.take(page);
        ready.ifPresent(mapped -> usage.addAll(mapped.usage()));
        return checked(inputs, ready.map(PagesMappedAhead.Page::records).orElseGet(() -> map(inputs, usage)));
    }

    public List<MappedRecord> map(List<Input> inputs) {
        return checked(inputs, map(inputs, usage));
    }

    /** Stops at a name that is misspelt, and leaves out what is unknown. */
    private List<MappedRecord> checked(List<Input> inputs, List<MappedRecord> mapped) {
        if (inputs.stream().allMatch(input -> input.input().identity().isEmpty())) {
            names.ifPresent(source -> source.refuseLostColumns(usage));
        }
        return leavingOutUnknown(unknown -> map(inputs, unknown))
                .map(known -> IntStream.range(0, mapped.size())
                        .mapToObj(index -> withoutUnknown(mapped.get(index), known.get(index)))
                        .toList())
                .orElse(mapped);
    }

    private List<MappedRecord> map(List<Input> inputs, FieldUsage fields) {
        List<EvaluationScope> scopes = inputs.stream()
                .map(input -> scope(input.input().source(), input.scheduled(), input.result(), fields))
                .toList();
        List<List<StepChain.Label>> passages = inputs.stream()
                .<List<StepChain.Label>>map(any -> new ArrayList<>())
                .toList();
        List<List<StepRecord>> pieces = steps.apply(
                scopes, lookups, (record, step) -> passages.get(record).add(step));
        return IntStream.range(0, inputs.size())
                .mapToObj(index ->
                        mapped(inputs.get(index).input(), scopes.get(index), pieces.get(index), passages.get(index)))
                .toList();
    }

    /** Maps the page once more, if need be, without the values that would clear a field for no reason. */
    private <T> Optional<T> leavingOutUnknown(Function<FieldUsage, T> mapping) {
        boolean replaces = scenario.replaces();
        return names.filter(source ->
                        source.review(usage) && (replaces || target.spec().keying() != TargetSpec.Keying.NONE))
                .map(source -> source.withUnknown(mapping))
                .filter(any -> !replaces);
    }

    /** A replacement cannot leave a field as it is. */
    public void refuseToClear(Predicate<String> hasValues) {
        names.ifPresent(source -> source.refuseToClear(hasValues));
    }

    /** A record that is read keeps its digest, so that the first sight of a field does not make every other record new. */
    private MappedRecord withoutUnknown(MappedRecord full, MappedRecord known) {
        if (toPieces) {
            boolean sound = known.verdict().failure().isEmpty()
                    && full.verdict().failure().isEmpty();
            return scenario.groups().isEmpty() && sound ? known : full;
        }
        if (full.send().isEmpty() || known.send().isEmpty() || !full.targetKey().equals(known.targetKey())) {
            return full;
        }
        String digest = full.send().get().digest();
        String mark = known.send().get().digest().equals(digest) ? "" : TargetState.WITHOUT_UNKNOWN;
        return scenario.input().sendsPartialRecords() ? known : known.digested(mark + digest);
    }

    /** Runs a later segment of the steps, as after a group. */
    public List<List<StepRecord>> apply(StepChain segment, List<Row> rows, Instant scheduled) {
        List<List<StepRecord>> pieces = segment.apply(
                scopes(rows, scheduled, usage), lookups, (record, step) -> passed.merge(step.id(), 1L, Long::sum));
        List<StepChain> all = scenario.reshaping().orElseThrow().segments();
        // An earlier segment must give the next group all its fields.
        return leavingOutUnknown(
                        unknown -> segment.apply(scopes(rows, scheduled, unknown), lookups, (record, step) -> {}))
                .filter(any -> segment.labels().equals(all.get(all.size() - 1).labels()))
                .map(known -> IntStream.range(0, pieces.size())
                        .mapToObj(index ->
                                (isSound(pieces.get(index)) && isSound(known.get(index)) ? known : pieces).get(index))
                        .toList())
                .orElse(pieces);
    }

    private static boolean isSound(List<StepRecord> pieces) {
        return pieces.stream().allMatch(piece -> piece.failure().isEmpty());
    }

    private List<EvaluationScope> scopes(List<Row> rows, Instant scheduled, FieldUsage fields) {
        return rows.stream().map(row -> scope(row, scheduled, null, fields)).toList();
    }

    /** A page may come again, so the steps that a record has passed count only at its first read. */
    public void count(PendingWrite write) {
        if (!write.input().isGone() && !write.isRepeat()) {
            write.mapped().passed().forEach(step -> passed.merge(step.id(), 1L, Long::sum));
        }
    }

    private EvaluationScope scope(Row given, Instant scheduled, @Nullable Object result, FieldUsage fields) {
        Row source = readsSource ? MappedFields.restored(given) : given;
        Variables last = lastVariables;
        if (last == null || readsSource || result != null || last.result != null || !last.scheduled.equals(scheduled)) {
            Map<String, @Nullable Object> values = new HashMap<>();
            values.put(AllowedNames.RUN_SCHEDULED, scheduled.atZone(scenario.zone()));
            values.put(AllowedNames.RESULT, result);
            values.put(
                    AllowedNames.SOURCE,
                    readsSource ? MappedFields.withSources(source.fields()).fields() : null);
            last = new Variables(scheduled, result, values);
            lastVariables = last;
        }
        return new EvaluationScope(
                source,
                last.values,
                source.fields().isEmpty() || source.fields().containsKey(Source.Detail.REFUSAL)
                        ? new FieldUsage()
                        : fields);
    }

    private MappedRecord mapped(
            SourceRecord input, EvaluationScope record, List<StepRecord> pieces, List<StepChain.Label> passage) {
        Map<String, @Nullable Object> fields = input.source().fields();
        if (fields.get(Source.Detail.REFUSAL) instanceof String reason) {
            return withoutDetail(input, record, Message.fromStored(reason));
        }
        boolean unreadable = fields.containsKey(InboundMessage.UNREADABLE);
        Optional<TargetKey> key = toPieces || unreadable || input.isGone()
                ? Optional.empty()
                : keyOf(pieces.get(0).row());
        Optional<String> sourceKey = Optional.empty();
        Optional<String> version = Optional.empty();
        MappedRecord.Verdict verdict;
        try {
            if (unreadable) {
                throw new RecordException(
                        fields.get(InboundMessage.REASON) instanceof String reason
                                ? Message.fromStored(reason)
                                : Message.of("delivery.not-json-utf-no", fields.get(InboundMessage.UNREADABLE)));
            }
            sourceKey = scenario.input().key().map(rule -> rule.apply(record));
            version = scenario.input().version().map(rule -> VersionOrder.checked(rule.apply(record), scenario.zone()));
            if (input.json().contains(DuplicateJsonName.MARK)) {
                DuplicateJsonName.refuse(fields);
            }
            verdict = input.isGone() ? new MappedRecord.Filtered() : verdict(input, record, pieces, key);
        } catch (RecordException e) {
            verdict = new MappedRecord.Failed(e.reason());
        }

        boolean knownByTargetKey = scenario.input().key().isEmpty() && !scenario.isKeyless();
        String knownBy = sourceKey
                .or(() -> key.filter(any -> knownByTargetKey).map(RecordMapper::asSourceKey))
                .orElseGet(() -> NO_KEY + input.digest());
        return new MappedRecord(input, knownBy, version, key.orElse(TargetKey.UNKNOWN), verdict, passage);
    }

    /** Unless the list gives its key, it is known by its line in the list. */
    private MappedRecord withoutDetail(SourceRecord input, EvaluationScope record, Message reason) {
        Row listed = Row.of(input.source().fields());
        listed.fields().remove(Source.Detail.REFUSAL);
        String values = listed.fields().values().stream().map(Values::text).collect(Collectors.joining(" "));
        String name = "(no detail) "
                + (values.length() <= LONGEST_NAME
                        ? values
                        : StringUtils.left(values, LONGEST_NAME / 2) + " " + Digests.fingerprint(values));
        String key;
        try {
            key = scenario.input().key().map(rule -> rule.apply(record)).orElse(name);
        } catch (RecordException e) {
            key = name;
        }
        return new MappedRecord(
                input,
                key,
                TargetKey.UNKNOWN,
                MappedRecord.unsent(Optional.of(reason).filter(any -> !input.isGone())));
    }

    private MappedRecord.Verdict verdict(
            SourceRecord input, EvaluationScope record, List<StepRecord> pieces, Optional<TargetKey> key) {
        Optional<Message> objection =
                fromSource ? scenario.input().origin().objection(input.source(), scenario::reads) : Optional.empty();
        if (objection.isPresent()
                && pieces.stream()
                        .anyMatch(piece -> piece.isLive() || piece.failure().isPresent())) {
            return new MappedRecord.Failed(objection.get());
        }
        if (toPieces) {
            return new MappedRecord.Pieces(pieces);
        }
        StepRecord piece = pieces.get(0);
        if (!piece.isLive()) {
            return piece.dropReason()
                    .<MappedRecord.Verdict>map(MappedRecord.Filtered::new)
                    .orElseGet(() -> MappedRecord.unsent(piece.failure()));
        }
        if (key.isEmpty()) {
            // It says why there is none.
            target.key(piece.row());
        }
        String json = asItCame && Json.isInFull(input.json())
                ? input.json()
                : piece.row().toJson();
        UnreadableValue.refuseIn(piece.row(), json);
        Row row = piece.row();
        for (Template request : target.spec().templates()) {
            row = request.complete(record.with(row));
        }
        String compared = writeSettings.isEmpty()
                ? target.comparedPart(piece.row(), json)
                : writeSettings + target.comparedPart(piece.row(), json);
        return new MappedRecord.Send(
                row,
                row.fields().size() == piece.row().fields().size() ? json : row.toJson(),
                compared.equals(input.json()) ? input.digest() : Digests.fingerprint(compared));
    }

    private Optional<TargetKey> keyOf(Row row) {
        try {
            return Optional.of(target.key(row));
        } catch (RecordException e) {
            return Optional.empty();
        }
    }

    public static String asSourceKey(TargetKey key) {
        return key.scope().isEmpty() ? key.value() : RecordKeys.join(List.of(key.value(), key.scope()));
    }
}
