package io.bactrian.routes;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.Bundles;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunLog;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.Writer;
import io.bactrian.routes.delivery.Arrival;
import io.bactrian.routes.delivery.Closing;
import io.bactrian.routes.delivery.Desk;
import io.bactrian.routes.delivery.Door;
import io.bactrian.routes.delivery.Enrolment;
import io.bactrian.routes.delivery.Leg;
import io.bactrian.routes.delivery.Licence;
import io.bactrian.routes.delivery.Mapped;
import io.bactrian.routes.delivery.Mapper;
import io.bactrian.routes.delivery.Parcel;
import io.bactrian.routes.delivery.Register;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Lookups;
import io.bactrian.transforms.steps.Piece;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.camel.util.FileUtil;

/** Puts a few records through a run's own pipeline, on an empty ledger, up to the first target's queue. Groups see only these records. */
final class DryRun {
    private final Scenario scenario;
    private final Door door;
    private final Leg leg;
    private final Map<Row, Mapped> written = new IdentityHashMap<>();
    private final List<Mapped> groups = new ArrayList<>();

    private DryRun(Desk desk) {
        Desk sent = desk.forSentRecords();
        this.scenario = desk.scenario();
        this.leg = new Leg(sent);
        this.door = Door.of(desk, sent, leg::hasOtherResult);
    }

    static Preview of(Scenario scenario, Preview.Sample sample, Lookups lookups) {
        Instant now = Instant.now();
        Path folder;
        try {
            folder = Files.createTempDirectory("bactrian-preview");
        } catch (IOException e) {
            throw new FatalFailure(Message.of("cli.file-cannot-written", Message.from(e)));
        }
        try (Ledger ledger = Ledger.open(folder);
                Writer writer = ledger.writer(scenario.name())) {
            RunLog log = writer.start(RunSummary.Kind.BACKFILL, scenario.binding(), Writer.Forget.NOTHING, now);
            DryRun run = new DryRun(new Desk(
                    scenario, 0, log, now, now, Set.of(Licence.DRY_RUN), InstantSource.system(), lookups, List.of()));
            return new Preview(
                    sample.window(), run.results(sample.rows()), Mapper.fieldsNeverFound(run.door.mappers()));
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
    }

    /** One for each part that would be sent, beside its source record or its group, and one for each record that gives none. */
    private List<Mapped> results(List<Row> rows) {
        List<Mapped> records = door.map(rows.stream().map(Arrival::fresh).toList(), Register.Place.NEW_PASS);
        round(door.deduplicate(records));
        while (door.endRound()) {
            round(List.of());
        }
        if (scenario.reshaping().isEmpty()) {
            return records.stream()
                    .map(record -> written.getOrDefault(record.source().source(), record))
                    .toList();
        }
        if (scenario.groups().isEmpty()) {
            return records.stream().flatMap(this::parts).toList();
        }
        List<String> order = records.stream()
                .flatMap(record -> Enrolment.members(record.verdict(), scenario.groups(), Set.of()).stream())
                .map(Bundles.Member::bundle)
                .distinct()
                .toList();
        groups.sort(Comparator.comparingInt(group -> order.indexOf(group.sourceKey())));
        return Stream.concat(
                        records.stream().flatMap(this::outsideAnyGroup),
                        groups.stream()
                                .map(group -> group.keyed("group " + group.sourceKey()))
                                .flatMap(this::parts))
                .toList();
    }

    private void round(List<Parcel> news) {
        List<Parcel> parcels = door.aggregate(news, () -> Closing.Plain.EVERYTHING);
        groups.addAll(door.lastGroups());
        leg.compare(parcels);
        parcels.forEach(parcel -> written.put(parcel.arrival().source(), parcel.mapped()));
        leg.takeRejections()
                .forEach(refused -> written.put(
                        refused.parcel().arrival().source(),
                        refused.parcel().failed(refused.reason()).mapped()));
    }

    private Stream<Mapped> outsideAnyGroup(Mapped record) {
        Optional<Message> failure =
                Enrolment.failure(record.verdict(), scenario.groups().get(0));
        return failure.isEmpty() && livePieces(record).findAny().isPresent()
                ? Stream.empty()
                : Stream.of(record.judged(Mapped.unsent(failure)));
    }

    private Stream<Mapped> parts(Mapped whole) {
        List<Mapped> parts = livePieces(whole)
                .map(written::get)
                .filter(Objects::nonNull)
                .map(part -> new Mapped(whole.source(), whole.sourceKey(), part.targetKey(), part.verdict()))
                .toList();
        return parts.isEmpty()
                ? Stream.of(whole.judged(Mapped.unsent(whole.verdict().failure())))
                : parts.stream();
    }

    private static Stream<Row> livePieces(Mapped record) {
        return record.verdict() instanceof Mapped.Pieces pieces
                ? pieces.pieces().stream().filter(Piece::isLive).map(Piece::row)
                : Stream.empty();
    }
}
