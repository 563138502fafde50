package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.Assumption;
import io.bactrian.connectors.DoctorScope;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.UnknownField;
import io.bactrian.connectors.Verdict;
import io.bactrian.connectors.WritePlan;
import io.bactrian.connectors.http.ClockAssumption;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the connector takes to be true of a Kingdee server, tried on the forms that the project writes. */
final class KingdeeAssumptions {
    private static final String WAREHOUSES = "BD_STOCK";

    private record MappedForm(KingdeeForm form, Row outline) {}

    private final KingdeeClient client;
    private final boolean mayWrite;
    private final List<MappedForm> mapped;

    /** Master data that the user may write, with the constants that make a sound record of it. */
    private final MappedForm sample;

    KingdeeAssumptions(KingdeeClient client, DoctorScope scope) {
        this.client = client;
        this.mayWrite = scope.mayWrite();
        this.mapped = scope.targets().stream()
                .flatMap(used -> used.target() instanceof KingdeeTarget target
                        ? Stream.of(new MappedForm(target.form(), used.outline()))
                        : Stream.empty())
                .toList();
        this.sample = mapped.stream()
                .filter(used -> !used.form.isBill() && used.form.keyFields().equals(List.of(KingdeeForm.NUMBER)))
                .min(Comparator.comparing(used -> !used.form.id().equalsIgnoreCase(WAREHOUSES)))
                .orElseGet(() -> new MappedForm(
                        new KingdeeForm(client, WAREHOUSES, List.of(KingdeeForm.NUMBER)), Row.of(Map.of())));
    }

    List<Assumption> all() {
        return List.of(
                new Assumption("login", "The account can log in", this::login),
                ClockAssumption.of(client.sessions()::clock),
                new Assumption("metadata", "The server answers QueryBusinessInfo", this::metadata),
                new Assumption(
                        "field-names", "The metadata lists each mapped field, and a query takes it", this::fieldNames),
                new Assumption("sessions", "One user may hold several sessions", this::sessions),
                new Assumption(
                        "lock-wording",
                        "Kingdee refuses in Chinese, by which a record in use is known",
                        this::lockWording),
                new Assumption(
                        "edit-wording",
                        "An audited record can be edited, or the refusal is known by its words",
                        this::editWording));
    }

    private Verdict login() {
        client.describe(WAREHOUSES);
        return new Verdict.Holds("the server took the credentials");
    }

    private Verdict metadata() {
        List<String> undescribed = Stream.concat(Stream.of(sample), mapped.stream())
                .filter(used -> used.form.schema().metadata().isEmpty())
                .map(used -> used.form.id())
                .distinct()
                .toList();
        return undescribed.isEmpty()
                ? new Verdict.Holds("it described each form")
                : new Verdict.Differs(
                        "it did not describe " + String.join(", ", undescribed),
                        "runs stay safe, since each saved record is read back; for better messages, allow this user QueryBusinessInfo, or upgrade Kingdee");
    }

    private Verdict fieldNames() {
        if (mapped.stream().allMatch(used -> used.outline.fields().isEmpty())) {
            return new Verdict.NotTried("no scenario maps fields for this connection", "write one, and try again");
        }
        for (MappedForm used : mapped) {
            FormSchema schema = used.form.schema();
            Layout layout = schema.layout(List.of(used.outline));
            if (!layout.unknown().isEmpty()) {
                UnknownField field = layout.unknown().get(0);
                return schema.isUnlisted(field)
                        ? new Verdict.Differs(
                                "a query of " + used.form.id() + " takes " + field.path()
                                        + ", and the metadata does not list it",
                                "runs stop before they write it; take it out of the map, and send us a report")
                        : new Verdict.Differs(field.message(), "correct the map");
            }
            List<UnknownField> unreadable = schema.unreadable(layout);
            if (!unreadable.isEmpty()) {
                return new Verdict.Differs(unreadable.get(0).message(), "if the name is right, send us a report");
            }
        }
        return new Verdict.Holds("forms compared: " + mapped.size());
    }

    private Verdict sessions() {
        if (!client.sessions().hasSessions()) {
            return new Verdict.NotTried("'login: header' has no sessions", "");
        }
        return client.sessions().keepsTwoSessions(sample.form.id())
                ? new Verdict.Holds("the first session still worked after a second login")
                : new Verdict.Differs(
                        "a second login ended the first session",
                        "give Bactrian a user of its own, with 'concurrency: 1'");
    }

    /** The API cannot hold a record open, so only the language of the refusals can be tried. */
    private Verdict lockWording() {
        String key = sample.form.primaryKey();
        String words = sample.form
                .query(List.of("F" + DoctorScope.MARK))
                .complaint(BillQuery.none(key), key)
                .orElse("");
        return words.matches("(?s).*\\p{IsHan}.*")
                ? new Verdict.Holds(
                        "the server refuses in Chinese; no lock was tried, since only a person can hold one")
                : new Verdict.Differs(
                        "the server does not refuse in Chinese",
                        "set 'lcid: 2052'; until then a record in use may be a dead letter, which runs replay");
    }

    private Verdict editWording() {
        if (!mayWrite) {
            return Verdict.NEEDS_WRITE;
        }
        KingdeeTarget target = new KingdeeTarget(
                client,
                new Choices(
                        sample.form.id(),
                        sample.form.keyFields(),
                        true,
                        1,
                        Json.MAPPER.createObjectNode(),
                        Set.of(),
                        List.of(),
                        "delete"));
        Verdict verdict;
        Optional<String> left;
        try {
            verdict = createAndEdit(target);
        } finally {
            left = failure(target.open().planWithdrawal(List.of(marked("")), List.of(EarlierWrites.NONE)));
        }
        return left.<Verdict>map(words -> new Verdict.Differs(
                        "the marked record could not be removed: " + words,
                        "delete " + DoctorScope.MARK + " from " + sample.form.id() + " by hand"))
                .orElse(verdict);
    }

    private Verdict createAndEdit(KingdeeTarget target) {
        Optional<String> unsaved = failure(target.open().plan(List.of(marked("连接测试")), List.of(EarlierWrites.NONE)));
        if (unsaved.isPresent()) {
            return new Verdict.NotTried(
                    "the marked record was refused: " + unsaved.get(),
                    "check the constants that are mapped to " + sample.form.id()
                            + ", such as the organisation's number; each required field needs one");
        }
        List<Row> edited = List.of(marked("连接测试，已修改"));
        return failure(target.open().plan(edited, List.of(EarlierWrites.NONE)))
                .or(() -> new ReadBack(target.form())
                        .compare(edited).get(0).differences().stream()
                                .findFirst()
                                .map(difference -> difference.field() + " was not kept"))
                .<Verdict>map(
                        words -> new Verdict.Differs(
                                "the edit failed: " + words,
                                "a change to audited master data is a dead letter; un-audit the record and replay it, and send us a report"))
                .orElse(new Verdict.Holds(
                        "a marked record of " + sample.form.id() + " was saved, audited, edited and removed"));
    }

    private Row marked(String name) {
        Row row = Row.of(Map.of());
        sample.outline.flat().forEach((path, value) -> {
            if (value != null && !path.contains("[")) {
                row.put(path, value);
            }
        });
        row.put(Values.spelling(row.fields(), KingdeeForm.NUMBER).orElse(KingdeeForm.NUMBER), DoctorScope.MARK);
        row.put(Values.spelling(row.fields(), "FName").orElse("FName"), name);
        return row;
    }

    private static Optional<String> failure(WritePlan plan) {
        Outcome outcome = plan.write().get(0);
        if (outcome instanceof Outcome.Rejected rejected) {
            return Optional.of(rejected.reason());
        }
        return outcome instanceof Outcome.Accepted ? Optional.empty() : Optional.of(outcome.toString());
    }
}
