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
    private static final RecordTransition READ =
            new RecordTransition.Read(1, 1, "source", Optional.empty(), MappingDigests.NOTHING);

    /** All but those that say what became of a write in doubt. */
    private static final List<RecordTransition> EVENTS = List.of(
            READ,
            new RecordTransition.ReadOlder(2),
            new RecordTransition.Settled(RecordStatus.DEAD),
            new RecordTransition.Keyed(new TargetKey("B", ""), true),
            new RecordTransition.Rekeyed(new TargetKey("C", "")),
            new RecordTransition.KeyLost(),
            new RecordTransition.MaybeWritten("b", SOON),
            new RecordTransition.Written("c"),
            new RecordTransition.PartlyWritten(),
            new RecordTransition.Deleted(),
            new RecordTransition.Found(),
            new RecordTransition.DoubtLimited(SOON));

    @Test
    void aDoubtOutlivesOtherEventsAndOnlyAnAcceptedWriteGivesCertainty() {
        Random random = new Random(1);
        for (int history = 0; history < 1000; history++) {
            RecordState state = new RecordTransition.MaybeWritten("a", SOON).applyTo(READ.applyTo(RecordState.NEW));
            for (int step = 0; step < 8; step++) {
                RecordTransition event = EVENTS.get(random.nextInt(EVENTS.size()));
                RecordState next = event.applyTo(state);
                assertThat(next.targetState().doubt())
                        .as("%s after %s", event, state)
                        .isPresent();
                assertThat(next.targetState().digest())
                        .isIn(
                                Optional.empty(),
                                event instanceof RecordTransition.Written
                                        ? Optional.of("c")
                                        : state.targetState().digest());
                state = next;
            }
        }
    }

    @Test
    void aRecordInTheTargetKeepsItsKeyThere() {
        RecordState keyed = new RecordTransition.Keyed(new TargetKey("A", ""), true).applyTo(RecordState.NEW);
        RecordTransition edit = new RecordTransition.Keyed(new TargetKey("B", ""), true);

        assertThat(edit.applyTo(keyed).targetKey().value()).isEqualTo("B");
        assertThat(edit.applyTo(new RecordTransition.Written("a").applyTo(keyed))
                        .targetKey()
                        .value())
                .isEqualTo("A");
    }
}
