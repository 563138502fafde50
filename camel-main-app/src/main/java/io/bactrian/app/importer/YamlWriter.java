package io.bactrian.app.importer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;

/** Writes maps, lists and values as YAML, quoting all that is not plainly a name. */
final class YamlWriter {
    private static final Pattern NAME = Pattern.compile("(?!(?i:true|false|null)$)[\\p{L}_][\\p{L}\\p{N}_.-]*");
    private static final Pattern PLAIN = Pattern.compile(NAME + "|\\$\\{[\\p{L}\\p{N}_.]+}");
    private static final DumpSettings STYLE = DumpSettings.builder()
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .build();

    private YamlWriter() {}

    /** Keys and values in turn, kept in that order. */
    static Map<String, Object> mapping(Object... entries) {
        Map<String, Object> mapping = new LinkedHashMap<>();
        for (int at = 0; at < entries.length; at += 2) {
            mapping.put(entries[at].toString(), entries[at + 1]);
        }
        return mapping;
    }

    static String of(Object value) {
        StandardRepresenter representer = new StandardRepresenter(STYLE) {
            @Override
            protected Node representScalar(Tag tag, String text, ScalarStyle style) {
                if (tag.equals(Tag.STR) && !PLAIN.matcher(text).matches()) {
                    return new ScalarNode(tag, text, ScalarStyle.DOUBLE_QUOTED);
                }
                return new ScalarNode(
                        STYLE.getSchema().getScalarResolver().resolve(text, true), text, ScalarStyle.PLAIN);
            }

            @Override
            protected Node representSequence(Tag tag, Iterable<?> items, FlowStyle style) {
                boolean names = ((List<?>) items)
                        .stream()
                                .allMatch(item -> item instanceof String text
                                        && NAME.matcher(text).matches());
                return super.representSequence(tag, items, names ? FlowStyle.FLOW : style);
            }
        };
        return new Dump(STYLE, representer).dumpToString(value);
    }
}
