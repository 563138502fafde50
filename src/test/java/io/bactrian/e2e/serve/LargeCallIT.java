package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.App;
import io.bactrian.transforms.data.Json;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class LargeCallIT extends Serving {
    /** With a heap of 64 MB, 150,000 records at once would be far too many. */
    @Test
    @EnabledIfSystemProperty(named = "volume", matches = "true")
    void aCallOfManyRecordsIsWrittenInLittleMemoryAndOneThatCannotFitIsRefused() throws Exception {
        app = new App(app.folder(), Map.of("JAVA_OPTS", "-Xmx64m"));
        hook("s", "", "connection: db, table: t, key: id");
        serve();

        assertThat(post("s", Json.write(ids(1, 150_000))).statusCode()).isEqualTo(200);
        HttpResponse<String> refused = post("s", Json.write(Map.of("id", 0, "lines", ids(1, 150_000))));
        assertThat(post("s", "{\"id\":150001}").statusCode()).isEqualTo(200);

        assertThat(refused.statusCode() + refused.body()).startsWith("413").contains("-Xmx");
        eventually(() -> assertThat(command("status", "--json").json().findValuesAsText("backlog"))
                .containsOnly("0"));
        assertThat(sqlite().rows("select count(*), min(id), max(id) from t")).containsExactly("150001|1|150001");
    }
}
