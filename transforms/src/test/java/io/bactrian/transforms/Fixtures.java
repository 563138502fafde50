package io.bactrian.transforms;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.settings.EnvironmentVariables;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import java.time.ZoneId;
import java.util.Map;

public final class Fixtures {
    public static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");

    private Fixtures() {}

    public static Settings yaml(String text) {
        EnvironmentVariables environment =
                new EnvironmentVariables(Map.of("ORG", "I0111"), new TextFile(".env", ""), new SecretMasker());
        return YamlParser.parse(new TextFile("s.yaml", text), environment);
    }

    public static EvaluationScope scope(String json) {
        return EvaluationScope.of(Map.of()).with(Row.fromJson(json));
    }
}
