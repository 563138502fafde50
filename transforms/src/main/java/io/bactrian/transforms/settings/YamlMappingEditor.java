package io.bactrian.transforms.settings;

import io.bactrian.transforms.data.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Changes some {@code name: value} lines of a YAML text, and leaves every other character as it is. */
public final class YamlMappingEditor {
    private static final Pattern LITERAL = Pattern.compile("(?i)|true|false|null|~|-?(0|[1-9]\\d*)(\\.\\d+)?");
    private static final Pattern PLAIN =
            Pattern.compile("[\\p{L}\\d$_(][^:#\"'\\\\\\p{Cc}\\p{Z}“”‘’]*+( +[^:#\"'\\\\\\p{Cc}\\p{Z}“”‘’]++)*");

    private final String text;
    private final List<Integer> lineStarts = new ArrayList<>(List.of(0));
    private final MappingNode block;

    /** @param line where the key of the block stands, such as {@code map:} */
    public YamlMappingEditor(String text, String key, int line) {
        this.text = text;
        Pattern.compile("\\r\\n?|\\n").matcher(text).results().forEach(end -> lineStarts.add(end.end()));
        var root = new Compose(YamlParser.loadSettings(text))
                .composeString(String.join("\n", text.lines().toList()) + "\n")
                .orElseThrow();
        this.block = blocks(root)
                .filter(entry -> name(entry).equals(key)
                        && entry.getKeyNode().getStartMark().orElseThrow().getLine() + 1 == line)
                .map(entry -> (MappingNode) entry.getValueNode())
                .reduce((first, second) -> {
                    throw cannot();
                })
                .orElseThrow(YamlMappingEditor::cannot);
    }

    private static ConfigException cannot() {
        return new ConfigException("settings.part-file-shared-crowded");
    }

    private static Stream<NodeTuple> blocks(org.snakeyaml.engine.v2.nodes.Node node) {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().flatMap(YamlMappingEditor::blocks);
        }
        return node instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .flatMap(entry -> Stream.concat(
                                Stream.of(entry).filter(any -> entry.getValueNode() instanceof MappingNode),
                                blocks(entry.getValueNode())))
                : Stream.empty();
    }

    private static String name(NodeTuple entry) {
        return ((ScalarNode) entry.getKeyNode()).getValue();
    }

    /** A value as a person types it: bare, but for text that would otherwise be taken for a number, a flag or nothing. */
    public static String typed(Settings value) {
        if (value.isList() || value.isMapping()) {
            return value.canonical();
        }
        String source = value.source();
        return value.literal() instanceof String
                        && (LITERAL.matcher(source).matches() || source.matches("(?s)\".*\"|.*\\n.*| .*|.* "))
                ? Json.write(source)
                : source;
    }

    /** Undoes {@link #typed}, in a form that is safe inside braces too if need be. */
    public static String yaml(String typed, boolean inFlow) {
        boolean bare = LITERAL.matcher(typed).matches()
                || (PLAIN.matcher(typed).matches() && !(inFlow && StringUtils.containsAny(typed, "{}[],")));
        return bare || typed.matches("\"([^\"\\\\\\p{Cc}]|\\\\[\"\\\\nrt])*+\"") ? typed : Json.write(typed);
    }

    /**
     * @param path dotted, whether the file nests it with dots or with indents
     * @param typed empty to delete the line
     */
    public String with(String path, String typed) {
        MappingNode parent = block;
        String rest = path;
        for (Optional<NodeTuple> entry = step(parent, rest); entry.isPresent(); entry = step(parent, rest)) {
            NodeTuple found = entry.get();
            if (found.getValueNode().getAnchor().isPresent()) {
                throw cannot();
            }
            if (name(found).equals(rest)) {
                if (typed.isEmpty()) {
                    return parent.getValue().size() == 1 && rest.length() < path.length()
                            ? with(StringUtils.chop(path.substring(0, path.length() - rest.length())), "")
                            : remove(parent, found);
                }
                return replace(found, yaml(typed, isFlow(parent)));
            }
            parent = (MappingNode) found.getValueNode();
            rest = rest.substring(name(found).length() + 1);
        }
        return typed.isEmpty() ? text : add(parent, yaml(rest, true) + ": " + yaml(typed, isFlow(parent)));
    }

    private static Optional<NodeTuple> step(MappingNode parent, String path) {
        return parent.getValue().stream()
                .filter(entry -> name(entry).equals(path)
                        || (path.startsWith(name(entry) + ".") && entry.getValueNode() instanceof MappingNode))
                .findFirst();
    }

    private static boolean isFlow(MappingNode mapping) {
        return mapping.getFlowStyle() == FlowStyle.FLOW;
    }

    private String replace(NodeTuple entry, String value) {
        if (!(entry.getValueNode() instanceof ScalarNode)) {
            throw cannot();
        }
        return text.substring(0, offset(entry.getValueNode().getStartMark()))
                + value
                + text.substring(end(entry.getValueNode()));
    }

    private String add(MappingNode parent, String entry) {
        int end = end(parent.getValue().get(parent.getValue().size() - 1).getValueNode());
        if (isFlow(parent)) {
            return text.substring(0, end) + ", " + entry + text.substring(end);
        }
        Mark firstKey = parent.getValue().get(0).getKeyNode().getStartMark().orElseThrow();
        String newLine = (text.contains("\r\n") ? "\r\n" : "\n") + " ".repeat(firstKey.getColumn());
        return text.substring(0, lineEnd(end)) + newLine + entry + text.substring(lineEnd(end));
    }

    private String remove(MappingNode parent, NodeTuple entry) {
        int start = offset(entry.getKeyNode().getStartMark());
        int end = end(entry.getValueNode());
        if (isFlow(parent)) {
            String after = text.substring(end);
            return after.matches("(?s)\\s*,.*")
                    ? text.substring(0, start) + after.replaceFirst("^\\s*, *", "")
                    : text.substring(0, start).replaceFirst(",\\s*$", "") + after;
        }
        return text.substring(0, text.lastIndexOf('\n', start) + 1)
                + text.substring(lineEnd(end)).replaceFirst("^\\r?\\n", "");
    }

    /** Of its last character: the parser counts the line breaks and comments after a block as part of it. */
    private int end(org.snakeyaml.engine.v2.nodes.Node node) {
        if (node instanceof MappingNode mapping && !isFlow(mapping)) {
            return end(mapping.getValue().get(mapping.getValue().size() - 1).getValueNode());
        }
        if (node instanceof SequenceNode list && list.getFlowStyle() != FlowStyle.FLOW) {
            return end(list.getValue().get(list.getValue().size() - 1));
        }
        return text.substring(0, offset(node.getEndMark())).stripTrailing().length();
    }

    private int lineEnd(int from) {
        return from + text.substring(from).lines().findFirst().orElse("").length();
    }

    private int offset(Optional<Mark> mark) {
        int line = mark.orElseThrow().getLine();
        return line < lineStarts.size()
                ? text.offsetByCodePoints(lineStarts.get(line), mark.get().getColumn())
                : text.length();
    }
}
