package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PortsIT extends Serving {
    private void awaitBanner() {
        eventually(() -> assertThat(said()).contains("Token: "));
    }

    private String shown(String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(said())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    @Test
    void theDemoGoesOnServingThisMachineAloneBehindATokenOfItsOwnMaking() throws Exception {
        Files.createDirectories(app.folder());
        service = app.start(
                "demo", "--serve", "--port", Integer.toString(port), "--hook-port", Integer.toString(hookPort));
        awaitBanner();

        assertThat(said()).contains("Console: http://127.0.0.1:" + port, "Hooks: http://127.0.0.1:" + hookPort);
        assertThat(admin("/metrics").statusCode()).isEqualTo(401);
        assertThat(admin("/metrics", "Authorization", "Bearer " + shown("Token: (\\w{32}) "))
                        .body())
                .contains("warehouses");
        assertThat(Path.of(shown("a project of your own: (\\S+)")))
                .content()
                .contains("KINGDEE_URL=http://127.0.0.1:", "JACKYUN_SECRET=");
        service.process().destroy();
        assertThat(service.await().exit()).isZero();
    }

    @Test
    void anOpenHookOnAHostOfItsOwnKeepsTheHighestVersion() throws Exception {
        hook("in", "auth: none, version: v, reply: written", "connection: db, table: t, key: id");
        service = app.start(
                "serve", "--port", "0", "--hook-host", "localhost", "--hook-port", Integer.toString(hookPort));
        awaitBanner();

        assertThat(said()).contains("Hooks: http://localhost:" + hookPort);
        for (int version : List.of(9, 10, 2)) {
            assertThat(call("POST", "/hooks/in", "{\"id\":1,\"v\":" + version + "}")
                            .statusCode())
                    .isEqualTo(200);
        }
        assertThat(sqlite().rows("select * from t")).containsExactly("1|10");
    }
}
