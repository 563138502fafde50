package io.bactrian.routes.lookup;

import io.bactrian.connectors.Fetching;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import java.util.List;
import java.util.Optional;

/** Reads what a scenario has delivered back from its first target, since the ledger does not keep a keyed table's values. */
public final class DeliveredTable implements AutoCloseable {
    private final Target target;
    private final TargetSession session;

    private DeliveredTable(Target target) {
        this.target = target;
        this.session = target.open();
    }

    /** Nothing if the target is of another kind. It connects when it is first asked. */
    public static Optional<DeliveredTable> of(Scenario scenario) {
        return Optional.of(scenario.outputs().get(0).target())
                .filter(target -> target.spec().has(TargetSpec.Feature.FETCHES_RECORDS))
                .map(DeliveredTable::new);
    }

    /** For each key, its row as it is now. */
    public synchronized List<Optional<Row>> rows(List<TargetKey> keys) {
        return ((Fetching) session).fetch(keys.stream().map(target::rowOf).toList());
    }

    @Override
    public synchronized void close() {
        session.close();
    }

    /** Asked once rows have been read. */
    synchronized boolean canMatchOn(List<String> fields) {
        return fields.stream().allMatch(((Fetching) session)::keepsSpellingOf);
    }
}
