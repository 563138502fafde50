package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns a YAML file into {@link Settings}, refusing what YAML would accept and misread. */
public final class YamlParser {
    /** The name of a file's whole content. */
    static final String ROOT = "(file)";

    private static final int MOST_TRAPS = 20;
    private static final int MAX_DEPTH = 50;
    private static final int MAX_VALUES = 100_000;
    private static final Pattern CUT_VALUE = Pattern.compile("\\s+#(\\d|\\S*\\$\\{).*");
    private static final Pattern CUT_WHOLE = Pattern.compile("\\s+#\\S.*");
    private static final Pattern GLUED_COMMENT = Pattern.compile("^[^'\"]*#\\s");
    private static final Pattern WIDE_COMMENT = Pattern.compile("^[^'\"]*\\h＃");
    private static final Pattern WIDE_ENTRY = Pattern.compile("，\\h*[A-Za-z][\\w.]*：");
    private static final Pattern CURLY = Pattern.compile("[“”‘’][^“”‘’]*[“”‘’]");
    private static final Pattern WIDE_EDGE = Pattern.compile("^[\\u3000\\u00a0]|[\\u3000\\u00a0]$");

    private final TextFile file;
    private final List<String> lines;
    private final EnvironmentVariables environment;
    private final ConfigErrors faults;
    private int values;

    private YamlParser(TextFile file, EnvironmentVariables environment, ConfigErrors faults) {
        this.faults = faults;
        this.file = file;
        this.lines = new ArrayList<>(file.text().lines().toList());
        this.environment = environment;
    }

    public static Settings parse(TextFile file, EnvironmentVariables environment) {
        ConfigErrors faults = new ConfigErrors();
        Optional<Settings> settings = parse(file, environment, faults);
        faults.throwIfAny();
        return settings.orElseThrow();
    }

    /** As much as can be read in spite of its faults; nothing if a line is not YAML at all. */
    public static Optional<Settings> parse(TextFile file, EnvironmentVariables environment, ConfigErrors faults) {
        YamlParser yaml = new YamlParser(file, environment, faults);
        Optional<Settings> settings = faults.attempt(yaml::parse);
        faults.ruleOutTheirLines();
        return settings;
    }

    static LoadSettings loadSettings(String text) {
        return LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setAllowNonScalarKeys(true)
                // One buffer for the whole file: the reader breaks on a surrogate pair at a buffer's edge.
                .setBufferSize(text.length() + 2)
                .build();
    }

    private Settings parse() {
        FileLocation top = new FileLocation(file.name(), 1);
        try {
            var root = compose().orElseThrow(() -> top.error("settings.file-empty"));
            return convert(ROOT, top, root, 0);
        } catch (MarkedYamlEngineException e) {
            throw withLaterTraps(e);
        } catch (ReaderException e) {
            throw top.error("settings.file-holds-control-character");
        } catch (YamlEngineException | StackOverflowError e) {
            throw top.error("settings.file-too-many-aliases");
        }
    }

    private Optional<org.snakeyaml.engine.v2.nodes.Node> compose() {
        return new Compose(loadSettings(file.text())).composeString(String.join("\n", lines) + "\n");
    }

    /** The parser stops at one fault, so each line with a known trap is blanked out to find the next. */
    private ConfigException withLaterTraps(MarkedYamlEngineException first) {
        ConfigException fault = syntaxError(first);
        Optional<Integer> trapped = trappedLine(first);
        for (int more = 0; more < MOST_TRAPS && trapped.isPresent(); more++) {
            lines.set(trapped.get(), "");
            trapped = Optional.empty();
            try {
                compose().ifPresent(root -> faults.check(() -> convert(ROOT, at(0), root, 0)));
            } catch (MarkedYamlEngineException next) {
                trapped = trappedLine(next);
                trapped.ifPresent(any -> faults.add(syntaxError(next)));
            } catch (YamlEngineException | StackOverflowError later) {
                return fault;
            }
        }
        return fault;
    }

    /** The parser notices some faults a line late, so the lines where its context began are suspects too. */
    private Optional<Integer> trappedLine(MarkedYamlEngineException e) {
        int noticed = Math.min(e.getProblemMark().map(Mark::getLine).orElse(0), lines.size() - 1);
        return Stream.of(noticed, e.getContextMark().map(Mark::getLine).orElse(noticed), noticed - 1)
                .filter(line -> YamlMistakes.syntaxCure(line(line)).isPresent())
                .findFirst();
    }

    private ConfigException syntaxError(MarkedYamlEngineException e) {
        int noticed = Math.min(e.getProblemMark().map(Mark::getLine).orElse(0), lines.size() - 1);
        int began = e.getContextMark().map(Mark::getLine).orElse(noticed);
        Optional<Integer> trapped = trappedLine(e);
        if (trapped.isPresent()) {
            return at(trapped.get())
                    .error(YamlMistakes.syntaxCure(line(trapped.get())).orElseThrow());
        }
        if (String.valueOf(e.getProblem()).contains("another document")) {
            return at(noticed).error("settings.file-holds-one-document");
        }
        boolean keyWithoutColon = String.valueOf(e.getContext()).contains("simple key");
        return at(keyWithoutColon ? began : noticed).error("settings.not-valid-yaml-each");
    }

    private Settings convert(String name, FileLocation location, org.snakeyaml.engine.v2.nodes.Node yaml, int depth) {
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            throw location.error("settings.file-past-limit-levels", MAX_DEPTH, MAX_VALUES);
        }
        YamlNode node;
        if (yaml instanceof MappingNode mapping) {
            node = mapping(mapping, depth);
        } else if (yaml instanceof SequenceNode sequence) {
            node = new YamlNode.Sequence(sequence.getValue().stream()
                    .map(item -> convert(name, at(item.getStartMark()), item, depth + 1))
                    .toList());
        } else {
            ScalarNode scalar = (ScalarNode) yaml;
            faults.check(() -> checkScalar(scalar, location));
            node = new YamlNode.Scalar(scalar.getValue(), !scalar.isPlain());
        }
        return new Settings(name, location, node, environment);
    }

    private YamlNode mapping(MappingNode mapping, int depth) {
        Map<String, Settings> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            FileLocation location = at(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw location.error("settings.expression-written-name-key");
            }
            if (key.isPlain()) {
                faults.check(() -> checkKey(key.getValue(), location));
            }
            Settings earlier =
                    entries.put(key.getValue(), convert(key.getValue(), location, entry.getValueNode(), depth + 1));
            if (earlier != null) {
                int line = earlier.location().line();
                faults.add(location.error("settings.repeated-line-too-keep", key.getValue(), line));
            }
        }
        return new YamlNode.Mapping(Collections.unmodifiableMap(entries));
    }

    private static void checkKey(String key, FileLocation location) {
        Optional<Message> colon = YamlMistakes.colonCure(key);
        if (colon.isPresent()) {
            throw location.error(colon.get());
        }
        if (key.contains("${")) {
            throw location.error(YamlMistakes.QUOTE_EXPRESSION);
        }
        checkTyping(key, location);
    }

    private static void checkTyping(String text, FileLocation location) {
        if (WIDE_EDGE.matcher(text).find()) {
            throw location.error(YamlMistakes.WIDE_SPACE);
        }
        if (CURLY.matcher(text).matches()) {
            throw location.error(YamlMistakes.CURLY_QUOTES);
        }
    }

    private void checkScalar(ScalarNode scalar, FileLocation location) {
        Tag tag = scalar.getTag();
        if (!tag.getValue().startsWith(Tag.PREFIX) && !tag.equals(Tag.ENV_TAG)) {
            throw location.error("settings.tag-must-be-quoted");
        }
        if (scalar.isPlain()) {
            checkTyping(scalar.getValue(), location);
            checkEnd(scalar, location);
            if (WIDE_COMMENT.matcher(scalar.getValue()).find()) {
                throw location.error("settings.full-width-hash");
            }
            if (WIDE_ENTRY.matcher(scalar.getValue()).find()
                    && line(location.line() - 1).matches("[^$]*\\{.*")) {
                throw location.error("settings.full-width-comma-use");
            }
            if (GLUED_COMMENT.matcher(scalar.getValue()).find()) {
                throw location.error("settings.comment-needs-space-before");
            }
        }
    }

    private void checkEnd(ScalarNode scalar, FileLocation location) {
        Mark end = scalar.getEndMark().orElseThrow();
        String line = line(end.getLine());
        String rest = line.substring(
                line.offsetByCodePoints(0, Math.min(end.getColumn(), line.codePointCount(0, line.length()))));
        if ((scalar.getValue().isEmpty() ? CUT_WHOLE : CUT_VALUE).matcher(rest).matches()) {
            throw location.error(YamlMistakes.CUT_AT_HASH);
        }
        // An unquoted value swallows any deeper lines after it, such as a setting that was indented too far.
        if (end.getLine() > scalar.getStartMark().orElseThrow().getLine()) {
            Optional<Message> colon = YamlMistakes.colonCure(line);
            if (colon.isPresent()) {
                throw at(end.getLine()).error(colon.get());
            }
        }
    }

    private String line(int index) {
        return index >= 0 && index < lines.size() ? lines.get(index) : "";
    }

    private FileLocation at(Optional<Mark> mark) {
        return at(mark.map(Mark::getLine).orElse(0));
    }

    private FileLocation at(int lineIndex) {
        return new FileLocation(file.name(), Math.max(lineIndex, 0) + 1);
    }
}
