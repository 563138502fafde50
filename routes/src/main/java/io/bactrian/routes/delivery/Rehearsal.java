package io.bactrian.routes.delivery;

import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.steps.Group;
import io.bactrian.transforms.steps.Lookups;
import io.bactrian.transforms.steps.Piece;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Puts a few records through a scenario's steps in memory, as its first target would get them. Groups see only these. */
public final class Rehearsal {
    private final Scenario scenario;
    private final Mapper mapper;
    private final Mapper parts;
    private final Instant scheduled;

    public Rehearsal(Scenario scenario, Lookups lookups, Instant scheduled) {
        this.scenario = scenario;
        this.mapper = new Mapper(scenario, 0, lookups);
        this.parts = new Mapper(scenario.parts(), 0, lookups);
        this.scheduled = scheduled;
    }

    public List<String> fieldsNeverFound() {
        return Mapper.fieldsNeverFound(List.of(mapper, parts));
    }

    /** One for each part that would be sent, beside its source record or its group, and one for each record that gives none. */
    public List<Mapped> map(List<Row> rows) {
        List<Mapped> results = new ArrayList<>();
        List<Group> groups = scenario.groups();
        List<Mapped> current = mapper.map(inputs(rows));
        for (int place = 0; place < groups.size(); place++) {
            List<Row> gathered = gather(groups.get(place), current, results);
            List<List<Piece>> pieces =
                    mapper.apply(scenario.reshaping().orElseThrow().stretches().get(place + 1), gathered, scheduled);
            Group group = groups.get(place);
            current = IntStream.range(0, gathered.size())
                    .mapToObj(index -> new Mapped(
                            Json.keep(gathered.get(index).fields()),
                            "",
                            "group " + group.keyOf(gathered.get(index)),
                            Optional.empty(),
                            TargetKey.UNKNOWN,
                            new Mapped.Pieces(pieces.get(index))))
                    .toList();
        }
        for (Mapped whole : current) {
            parts.map(inputs(live(whole, results)))
                    .forEach(part -> results.add(new Mapped(
                            whole.source(),
                            "",
                            whole.sourceKey(),
                            Optional.empty(),
                            part.targetKey(),
                            part.verdict())));
        }
        return results;
    }

    private static List<Row> gather(Group group, List<Mapped> members, List<Mapped> results) {
        Group.Gathering gathering = group.gather();
        List<Row> rows = new ArrayList<>();
        for (Mapped member : members) {
            Mapped checked = Enrolment.failure(member.verdict(), group)
                    .map(reason -> member.judged(new Mapped.Failed(reason)))
                    .orElse(member);
            live(checked, results)
                    .forEach(row -> gathering.add(group.member(row)).ifPresent(rows::add));
        }
        rows.addAll(gathering.finish());
        return rows;
    }

    /** A record with no pieces to go on is a result as it stands. */
    private static List<Row> live(Mapped record, List<Mapped> results) {
        if (!(record.verdict() instanceof Mapped.Pieces pieces)) {
            results.add(record);
            return List.of();
        }
        List<Row> rows = pieces.pieces().stream()
                .filter(piece -> piece.isLive() && pieces.failure().isEmpty())
                .map(Piece::row)
                .toList();
        if (rows.isEmpty()) {
            results.add(record.judged(Mapped.unsent(pieces.failure())));
        }
        return rows;
    }

    private List<Mapper.Input> inputs(List<Row> rows) {
        return rows.stream()
                .map(row -> new Mapper.Input(Arrival.fresh(row), scheduled, null))
                .toList();
    }
}
