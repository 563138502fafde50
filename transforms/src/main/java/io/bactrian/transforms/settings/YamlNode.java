package io.bactrian.transforms.settings;

import java.util.List;
import java.util.Map;

/** A YAML value as written. Nothing is converted, so that 0405 and 0.10 are not changed on the way in. */
sealed interface YamlNode {
    record Scalar(String text, boolean quoted) implements YamlNode {}

    record Sequence(List<Settings> items) implements YamlNode {}

    record Mapping(Map<String, Settings> entries) implements YamlNode {}
}
