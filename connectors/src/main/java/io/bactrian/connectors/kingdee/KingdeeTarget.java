package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.Describing;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetFields;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.UnknownField;
import io.bactrian.transforms.data.Keys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A scenario's {@code target} on a Kingdee connection: one form of master data or of bills. */
final class KingdeeTarget implements Target, Describing {
    private final KingdeeClient client;
    private final Choices choices;
    private final KingdeeForm form;
    private final TargetSpec spec;

    KingdeeTarget(KingdeeClient client, Choices choices) {
        this.client = client;
        this.choices = choices;
        this.form = new KingdeeForm(client, choices.form(), choices.keyFields());
        this.spec = new TargetSpec(
                        client.address() + " " + form.id().toUpperCase(Locale.ROOT),
                        form.keyFields(),
                        choices.batchSize(),
                        TargetSpec.Recovery.REPEAT)
                .withRequest(choices.audit() + " " + choices.options() + choices.allocate(), List.of())
                .withConcurrency(client.concurrency())
                .with(TargetSpec.Feature.COMPARES)
                .with(TargetSpec.Feature.FINDS_DOUBLES)
                .with(TargetSpec.Feature.GUARDS_EDITS, form.isBill())
                .with(TargetSpec.Feature.DELETES, choices.withdraw().equals("delete"))
                .with(TargetSpec.Feature.DISABLES, choices.forbids());
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public KingdeeWriter open() {
        return new KingdeeWriter(client, this, choices);
    }

    @Override
    public TargetKey key(Row row) {
        return new TargetKey(Keys.join(form.keyOf(row)), KingdeeForm.organisationOf(row));
    }

    @Override
    public Row rowOf(TargetKey key) {
        Row row = key.asRow(form.keyFields());
        if (!key.scope().isEmpty()) {
            row.put(KingdeeForm.ORGANISATION, key.scope());
        }
        return row;
    }

    @Override
    public Optional<TargetFields> fields() {
        form.schema().forget();
        return form.schema().metadata().map(FormMetadata::described);
    }

    @Override
    public Optional<Function<Row, List<UnknownField>>> nameCheck() {
        return Optional.of(form.schema()::unknownIn);
    }

    KingdeeForm form() {
        return form;
    }
}
