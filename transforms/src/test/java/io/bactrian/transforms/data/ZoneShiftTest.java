package io.bactrian.transforms.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoneShiftTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "→", textBlock = """
            2026-01-05 03:00:00        → 2026-01-04 22:00:00
            2026-07-05T03:00:00.120    → 2026-07-04T23:00:00.120
            2026/1/5 3:00              → 2026/01/04 22:00
            2026年1月5日 03:00          → 2026年01月04日 22:00
            2026-11-01 06:30:00        → 2026-11-01 01:30:00-05:00
            2026-01-05                 → 2026-01-05
            2026-01-05T03:00:00Z       → 2026-01-05T03:00:00Z
            paid 2026-01-05 03:00:00   → paid 2026-01-05 03:00:00
            9999-12-31 23:59:59        → 9999-12-31 23:59:59
            0000-00-00 00:00:00        → 0000-00-00 00:00:00
            2026-02-30 03:00:00        → 2026-02-30 03:00:00
            """)
    void movesOnlyAWholeTimeThatNamesNoZone(String given, String moved) {
        TimeZoneConverter shift = new TimeZoneConverter(ZoneOffset.UTC, ZoneId.of("America/New_York"), true);

        assertThat(shift.apply(Row.of(Map.of("lines", List.of(Map.of("at", given)))))
                        .fields())
                .isEqualTo(Map.of("lines", List.of(Map.of("at", moved))));
    }
}
