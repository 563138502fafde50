package io.bactrian.transforms.settings;

import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;

/** What {@code ${env.NAME}} reads: the real environment first, then the project's .env file. For the shell's own names, the file is first. */
public final class EnvironmentVariables {
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?:(?:export|set|SET)\\s+)?([\\p{L}_][\\p{L}\\d_]*)\\s*=(.*)");
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1(\\s+#.*)?");

    /** What a shell or Windows sets by itself, so that nobody meant it to replace a line of the file. */
    private static final Pattern SHELLS_OWN = Pattern.compile(
            "(?i)USER(NAME|DOMAIN|DNSDOMAIN|PROFILE)?|LOGNAME|NAME|HOST(NAME|TYPE)?|COMPUTERNAME|CLIENTNAME|SESSIONNAME"
                    + "|LOGONSERVER|HOME(DRIVE|PATH)?|PATH|(OLD)?PWD|SHELL|SHLVL|TERM|LANG(UAGE)?|LC_\\w+|TZ|MAIL|E?UID|GID"
                    + "|GROUP|OS(TYPE)?|VENDOR|PUBLIC|APPDATA|PROMPT|TE?MP(DIR)?|DISPLAY|EDITOR|PAGER|INVOCATION_ID");

    /** In a whole address: a password, a long step of the path, and each value of the query. */
    private static final Pattern SECRET_IN_ADDRESS =
            Pattern.compile("//[^/:@]*:([^/@]+)@|(?<!/)/([^/?]{12,})|[?&][^=&]*=([^&]+)");

    private static final Pattern LIKE_A_KEY = Pattern.compile("(?=.*[A-Za-z])(?=.*\\d)[!-~]{8,}|[!-~]{16,}");

    private final Map<String, String> values;
    private final List<Message> clashes;
    private final String fileName;
    private final SecretMasker secrets;

    public EnvironmentVariables(Map<String, String> real, TextFile file, SecretMasker secrets) {
        Map<String, String> lines = parse(file);
        this.values = new HashMap<>(real);
        lines.forEach((name, value) -> values.merge(
                name, value, (outer, own) -> SHELLS_OWN.matcher(name).matches() ? own : outer));
        this.clashes = lines.entrySet().stream()
                .filter(line -> !line.getValue().isEmpty() && !line.getValue().equals(values.get(line.getKey())))
                .map(line -> Message.of("settings.one-value-another-environment", line.getKey(), file.name()))
                .sorted(Comparator.comparing(Message::toString))
                .toList();
        this.fileName = file.name();
        this.secrets = secrets;
    }

    /** A sentence for each line of the file that the real environment overrules. */
    public List<Message> clashes() {
        return clashes;
    }

    public SecretMasker secrets() {
        return secrets;
    }

    public String require(String name, FileLocation usedAt) {
        String value = values.get(name);
        if (value == null) {
            throw usedAt.error(Values.spelling(values, name)
                    .map(other -> Message.of("settings.env-not-set-but", name, other))
                    .orElse(Message.of("settings.env-not-set-add", name, name, fileName)));
        }
        return SecretMasker.isTelling(name) || name.toUpperCase(Locale.ROOT).endsWith("_KEY")
                ? secrets.add(value)
                : value;
    }

    /** For plain Camel routes, which look values up by themselves. */
    public Optional<String> find(String name) {
        return Optional.of(name)
                .filter(values::containsKey)
                .map(known -> require(known, new FileLocation(fileName, 1)));
    }

    void mask(String name) {
        Optional.ofNullable(values.get(name))
                .filter(value -> !value.contains("://"))
                .ifPresent(secrets::addRequestPart);
    }

    /** A body also takes plain settings, such as an organisation's number, which history must show. */
    void maskIfRandom(String name) {
        if (LIKE_A_KEY.matcher(values.getOrDefault(name, "")).matches()) {
            mask(name);
        }
    }

    void maskIfAddress(String name) {
        String value = values.getOrDefault(name, "");
        SECRET_IN_ADDRESS
                .matcher(value.matches("(?is)https?://.*") ? value : "")
                .results()
                .map(part -> ObjectUtils.firstNonNull(part.group(1), part.group(2), part.group(3)))
                .forEach(secrets::addRequestPart);
    }

    Message cure(String name) {
        return Message.of("settings.give-value", name, fileName);
    }

    /** Errors never quote a line: it may hold a secret. */
    private static Map<String, String> parse(TextFile file) {
        Map<String, String> values = new HashMap<>();
        int number = 0;
        for (String line : file.text().lines().map(String::strip).toList()) {
            FileLocation location = new FileLocation(file.name(), ++number);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (!assignment.matches()) {
                throw location.error("settings.expected-name-value-ordinary");
            }
            String value = unquote(assignment.group(2).strip(), location);
            String earlier = values.put(assignment.group(1), value);
            if (earlier != null && !earlier.equals(value)) {
                throw location.error("settings.set-twice-delete-one", assignment.group(1));
            }
        }
        return values;
    }

    private static String unquote(String value, FileLocation location) {
        Matcher quoted = QUOTED.matcher(value);
        if (quoted.matches()) {
            return quoted.group(2);
        }
        if (value.matches("[\"'“‘].*")) {
            throw location.error("settings.value-quotes-must-pair");
        }
        return value.replaceFirst("\\s+#.*", "");
    }
}
