package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordSearchTest {
    @Test
    void theNumbersOfEventsFromBeforeTheIndexAreAddedToIt(@TempDir Path folder) {
        try (Ledger ledger = Ledger.open(folder)) {
            LedgerDatabase database = ledger.database();
            database.update(
                    "insert into scenario (name, source_address, target_address, steps_digest) values ('orders', '', '', '')");
            database.write(handle -> {
                IntStream.range(0, 600)
                        .forEach(id -> handle.execute(
                                "insert into event (scenario_id, source_key, happened_at, kind, detail, source, sent) values (1, ?, 0, 'DELIVERED', ?, ?, '{}')",
                                "k" + id,
                                "id 7, audited as XS" + id + "z",
                                "{\"onlineTradeNo\":\"wd" + id + "a，wd" + id + "b\",\"mobile\":\"13800000000\"}"));
                return handle.execute("update unindexed_events set last_id = 600");
            });
            RecordSearch search = ledger.search();
            assertThat(search.find("WD0a", 5)).isEmpty();

            while (!search.isComplete()) {
                search.indexOlderEvents();
            }

            assertThat(Stream.of("ＷＤ０ａ", "wd599B", "xs42z", "138")
                            .map(number -> search.find(number, 5).stream()
                                    .map(RecordSearch.Hit::sourceKey)
                                    .toList()))
                    .containsExactly(List.of("k0"), List.of("k599"), List.of("k42"), List.of());
        }
    }
}
