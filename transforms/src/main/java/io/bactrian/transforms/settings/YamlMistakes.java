package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The ways in which YAML surprises people who are not programmers, each with its cure. No cure quotes the line, since
 * it may hold a secret.
 */
final class YamlMistakes {
    private record Trap(Pattern line, Message cure) {
        Trap(String line, Message cure) {
            this(Pattern.compile(line), cure);
        }
    }

    static final Message QUOTE_EXPRESSION = Message.of("settings.expression-must-quoted-b");
    static final Message CURLY_QUOTES = Message.of("settings.these-chinese-quotation-marks");
    static final Message WIDE_SPACE = Message.of("settings.full-width-no-break");
    static final Message CUT_AT_HASH = Message.of("settings.yaml-drops-everything-put");

    private static final List<Trap> COLONS = List.of(
            new Trap("^[^:#\"']*：", Message.of("settings.full-width-colon-write")),
            new Trap("^[^:#\"']*:[\\u3000\\u00a0]", WIDE_SPACE),
            new Trap("^[\\s-]*[\\p{L}\\d_.]+:\\S", Message.of("settings.put-space-after-colon")));

    private static final List<Trap> SYNTAX = List.of(
            new Trap("^```", Message.of("settings.line-came-copied-sample")),
            new Trap("^ *\\t", Message.of("settings.line-indented-tab-use")),
            new Trap("^ *[\\u3000\\u00a0]", WIDE_SPACE),
            new Trap("^\\s*schedule:\\s+\\*", Message.of("settings.cron-starts-must-quoted")),
            new Trap("^[^\"'$]*:\\s+[*@`%&!|>]\\S", Message.of("settings.value-starts-must-quoted")),
            new Trap(
                    "^[^\"'$#]*[{\\[][^#]*[:,\\[]\\s*[^\"'\\s,:]*\\$\\{",
                    Message.of("settings.inside-expression-must-quoted")),
            new Trap("^[^\"']*\\$\\{.*: .*}", QUOTE_EXPRESSION),
            new Trap("^[^\"']*\"[^\"]*\\\\[^\"\\\\nt]", Message.of("settings.backslash-special-inside-double")),
            new Trap("^[^\"'#]*\"[^\"]*$", Message.of("settings.double-quote-opened-not")),
            new Trap("^[^{#]*\\{[^}]*$", Message.of("settings.opened-not-closed")),
            new Trap("^[^\\[#]*\\[[^]]*$", Message.of("settings.bracket-not-closed")),
            new Trap("^[^\"'#]*[{\\[][^\"'#]*，", Message.of("settings.full-width-comma-use")));

    private YamlMistakes() {}

    static Optional<Message> colonCure(String line) {
        return cure(COLONS, line);
    }

    static Optional<Message> syntaxCure(String line) {
        return colonCure(line).or(() -> cure(SYNTAX, line));
    }

    private static Optional<Message> cure(List<Trap> traps, String line) {
        String start = line.substring(0, Math.min(line.length(), 500));
        return traps.stream()
                .filter(trap -> trap.line().matcher(start).find())
                .map(Trap::cure)
                .findFirst();
    }
}
