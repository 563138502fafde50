package io.bactrian.app.bootstrap;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that a command prints. It is cleared of secrets, and of characters that would steer a terminal. */
public record CommandOutput(Terminal terminal, boolean wantsJson, SecretMasker secrets, Language language) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]+");

    private record Failure(String status, Message error) {}

    /** A command's answer, in whichever form was asked for. */
    public void answer(Object value, List<Message> lines) {
        if (wantsJson) {
            terminal.out().println(json(value));
        } else {
            lines.forEach(this::line);
        }
    }

    public void answer(Object value, Message... lines) {
        answer(value, List.of(lines));
    }

    /** A JSON array that may be too long to hold in memory. */
    public void array(Stream<?> values) {
        terminal.out().print('[');
        for (Iterator<?> each = values.iterator(); each.hasNext(); ) {
            terminal.out().print(json(each.next()) + (each.hasNext() ? "," : ""));
        }
        terminal.out().println(']');
    }

    private String json(Object value) {
        return secrets.maskJson(Json.keep(value));
    }

    /** Left out of a JSON answer. */
    public void line(Message text) {
        if (!wantsJson) {
            terminal.out().println(clean(say(text)));
        }
    }

    /** On the error stream. */
    public void aside(Message text) {
        secrets.mask(say(text)).lines().map(this::clean).forEach(terminal.err()::println);
    }

    /** On the error stream, and never translated. */
    void wire(String text) {
        text.lines().map(this::clean).forEach(terminal.err()::println);
    }

    public String say(Message message) {
        return message.in(language);
    }

    public String label(String code, Object... values) {
        return say(Message.of(code, values));
    }

    public String state(Enum<?> state) {
        return say(Message.state(state));
    }

    /** @param headings codes */
    public TextTable table(String... headings) {
        return new TextTable().row(Stream.of(headings).map(this::label).toArray());
    }

    public void failure(Message message) {
        aside(message);
        answer(new Failure("failed", message));
    }

    /** Masked before a table cuts it, so that no half of a secret is left. */
    public String clean(String text) {
        return CONTROL.matcher(secrets.mask(text)).replaceAll(" ");
    }
}
