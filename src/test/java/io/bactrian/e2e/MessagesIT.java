package io.bactrian.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Finding;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.UserStore.Role;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The build fails on a message that lacks its English or its Chinese, and on one that nothing says. */
class MessagesIT {
    private static final Path BUNDLES =
            App.CHECKOUT.resolve("transforms/src/main/resources/io/bactrian/transforms/message");
    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)[|}]");
    private static final Pattern CODE_IN_A_CALL = Pattern.compile(
            "(?:Message\\s*\\.of|\\.t|\\.label|(?<!LOG\\.)\\berror|\\.say|notes\\.(?:warn|refuse)|new (?:\\w+Failure|(?:Record|Config|Ledger|Untranslatable)Exception))"
                    + "\\(\\s*\"([^\"]*[^.\"])\"");
    private static final Pattern ANY_CODE = Pattern.compile("(?<=[\"|#])[a-z]+\\.[a-z0-9-]+(?=[\"|])");

    /** Two words of English where only a vendor's words, or a name, may stand. */
    private static final Pattern UNTRANSLATED = Pattern.compile("Message\\s*\\.text\\(\\s*\"[^\"]*[a-z] [a-z][^\"]*\"");

    private final Map<String, String> english = bundle("messages");
    private final Map<String, String> chinese = bundle("messages_zh_CN");

    private static Map<String, String> bundle(String name) {
        try (Reader text = Files.newBufferedReader(BUNDLES.resolve(name + ".properties"))) {
            Properties all = new Properties();
            all.load(text);
            return all.stringPropertyNames().stream().collect(Collectors.toMap(code -> code, all::getProperty));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> found(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> match.group(match.groupCount()))
                .toList();
    }

    private static String sources() throws IOException {
        StringBuilder all = new StringBuilder();
        for (String module : List.of("transforms", "connectors", "ledger", "routes", "camel-main-app")) {
            try (Stream<Path> files = Files.walk(App.CHECKOUT.resolve(module + "/src/main/java"))) {
                for (Path file :
                        files.filter(path -> path.toString().endsWith(".java")).toList()) {
                    all.append(Files.readString(file));
                }
            }
        }
        return all.toString();
    }

    @Test
    void eachMessageHasItsChineseWithTheSameArguments() {
        assertThat(chinese.keySet()).containsExactlyInAnyOrderElementsOf(english.keySet());
        assertThat(chinese).allSatisfy((code, words) -> {
            assertThat(words).as(code).containsPattern("[\\p{IsHan}（：，]");
            assertThat(found(ARGUMENT, words)).as(code).hasSameElementsAs(found(ARGUMENT, english.get(code)));
        });
    }

    @Test
    void theSourcesAndTheBundlesHaveTheSameCodes() throws IOException {
        String sources = sources();
        Set<String> named = new HashSet<>(found(ANY_CODE, sources));

        assertThat(found(CODE_IN_A_CALL, sources)).hasSizeGreaterThan(900).allMatch(english::containsKey);
        assertThat(named)
                .filteredOn(code ->
                        code.startsWith("label.") || (code.startsWith("console.") && !code.matches("console.(js|css)")))
                .allMatch(english::containsKey);
        assertThat(english.keySet())
                .filteredOn(code -> !code.startsWith("state."))
                .allMatch(named::contains);
        assertThat(found(UNTRANSLATED, sources)).isEmpty();
    }

    @Test
    void eachStateThatIsShownHasALabel() {
        assertThat(Stream.of(
                                RecordStatus.class,
                                RecordHistoryEvent.Kind.class,
                                DeadLetter.Closing.class,
                                RunSummary.Kind.class,
                                RunSummary.Status.class,
                                ScenarioStatus.Health.class,
                                Finding.Kind.class,
                                Role.class)
                        .flatMap(type -> Stream.of(type.getEnumConstants()))
                        .map(state -> Message.state(state).code()))
                .allMatch(english::containsKey);
    }
}
