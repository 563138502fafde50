package io.bactrian.ledger;

import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * @param readFrom from when the source has been read
 * @param watermark up to where it has been read, and all of it delivered or parked
 */
public record ScenarioState(
        ScenarioIdentity identity,
        Optional<RecordKeySettings> keys,
        Optional<Instant> readFrom,
        Optional<Instant> watermark) {
    static Optional<ScenarioState> find(Handle handle, String scenario) {
        return handle.select("select * from scenario where name = ?", scenario)
                .map((row, context) -> new ScenarioState(
                        new ScenarioIdentity(
                                row.getString("source_address"),
                                row.getString("target_address"),
                                row.getString("steps_digest")),
                        row.getString("keys_digest") == null
                                ? Optional.empty()
                                : Optional.of(
                                        new RecordKeySettings(row.getString("key_rule"), row.getString("keys_digest"))),
                        ColumnValues.time(row, "read_from"),
                        ColumnValues.time(row, "watermark")))
                .findOne();
    }
}
