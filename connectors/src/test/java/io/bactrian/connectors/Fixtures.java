package io.bactrian.connectors;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.settings.EnvironmentVariables;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;

public final class Fixtures {
    private Fixtures() {}

    public static Settings yaml(String text) {
        return YamlParser.parse(
                new TextFile("s.yaml", text),
                new EnvironmentVariables(Map.of(), new TextFile(".env", ""), new SecretMasker()));
    }

    public static Connection open(Connector connector, String settings, CamelContext camel) {
        return connector.open(yaml(settings), ConnectionContext.standalone("erp", Duration.ofSeconds(1), camel));
    }

    public static List<JsonNode> vectors(String vendor, String group) throws IOException {
        try (InputStream file = Fixtures.class.getResourceAsStream("/vectors/" + vendor + ".json")) {
            return Json.MAPPER.readTree(file).required(group).valueStream().toList();
        }
    }
}
