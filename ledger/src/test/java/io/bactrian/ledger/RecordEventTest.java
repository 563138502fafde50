package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.transforms.data.TargetKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What no order of events may do to a record. */
class RecordEventTest {
    private static final Instant SOON = Instant.parse("2026-03-01T00:02:00Z");
    private static final RecordEvent READ =
            new RecordEvent.Read(1, 1, "source", Optional.empty(), MappingDigests.NOTHING);

    /** All but those that say what became of a write in doubt. */
    private static final List<RecordEvent> EVENTS = List.of(
            READ,
            new RecordEvent.ReadOlder(2),
            new RecordEvent.Settled(RecordStatus.DEAD),
            new RecordEvent.Keyed(new TargetKey("B", ""), true),
            new RecordEvent.Rekeyed(new TargetKey("C", "")),
            new RecordEvent.KeyLost(),
            new RecordEvent.MaybeWritten("b", SOON),
            new RecordEvent.Written("c"),
            new RecordEvent.PartlyWritten(),
            new RecordEvent.Deleted(),
            new RecordEvent.Found(),
            new RecordEvent.DoubtLimited(SOON));

    @Test
    void aDoubtOutlivesOtherEventsAndOnlyAnAcceptedWriteGivesCertainty() {
        Random random = new Random(1);
        for (int history = 0; history < 1000; history++) {
            RecordState state = new RecordEvent.MaybeWritten("a", SOON).applyTo(READ.applyTo(RecordState.NEW));
            for (int step = 0; step < 8; step++) {
                RecordEvent event = EVENTS.get(random.nextInt(EVENTS.size()));
                RecordState next = event.applyTo(state);
                assertThat(next.targetState().doubt())
                        .as("%s after %s", event, state)
                        .isPresent();
                assertThat(next.targetState().digest())
                        .isIn(
                                Optional.empty(),
                                event instanceof RecordEvent.Written
                                        ? Optional.of("c")
                                        : state.targetState().digest());
                state = next;
            }
        }
    }

    @Test
    void aRecordInTheTargetKeepsItsKeyThere() {
        RecordState keyed = new RecordEvent.Keyed(new TargetKey("A", ""), true).applyTo(RecordState.NEW);
        RecordEvent edit = new RecordEvent.Keyed(new TargetKey("B", ""), true);

        assertThat(edit.applyTo(keyed).targetKey().value()).isEqualTo("B");
        assertThat(edit.applyTo(new RecordEvent.Written("a").applyTo(keyed))
                        .targetKey()
                        .value())
                .isEqualTo("A");
    }
}
