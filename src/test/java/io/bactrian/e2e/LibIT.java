package io.bactrian.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.transforms.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

public class LibIT extends ApiProject {
    /** No service file on the class path names it. */
    public static final class Silent extends Connector {
        public Silent() {
            super("silent", new ConfigSchema(List.of(ConfigSchema.CONNECTION), List.of(), List.of(), List.of()));
        }

        @Override
        public Connection open(Settings settings, ConnectionContext site) {
            return new Connection() {};
        }
    }

    private void jarThatNames(String connector) throws IOException {
        Path jar = Files.createDirectories(app.folder().resolve("lib")).resolve("own.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/services/" + Connector.class.getName()));
            zip.write(connector.getBytes(UTF_8));
        }
    }

    @Test
    void aConnectorInLibIsKnownToCheckAndToTheSchema() throws Exception {
        connect("", "mine: { type: silent }");
        assertThat(command("check").err()).contains("silent is not known");

        jarThatNames(Silent.class.getName());

        assertThat(List.of(command("check").exit(), command("schema").exit())).containsOnly(0);
        assertThat(app.folder().resolve("schema/bactrian.json")).content().contains("\"silent\"");
    }

    @Test
    void oneThatCannotBeLoadedIsNamed() throws Exception {
        connect("");
        jarThatNames("com.example.Missing");

        assertThat(command("check").err())
                .startsWith("lib:1: a connector here cannot be loaded")
                .contains("com.example.Missing");
    }
}
