package io.bactrian.app.console.web;

import static j2html.TagCreator.each;

import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import java.nio.file.Path;
import java.util.Locale;

/** What a request to the console comes to. */
public sealed interface ConsoleResponse {
    enum Tone {
        GOOD,
        WARN,
        BAD,
        PLAIN;

        public String css() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param form the form that was sent, whose draft the browser may now forget; empty if there is none */
    record Notice(Tone tone, Message words, String form) {}

    record Screen(String title, DomContent content) implements ConsoleResponse {
        public Screen(String title, DomContent... parts) {
            this(title, each(parts));
        }
    }

    /** A piece of a page that is open already. */
    record Fragment(DomContent content) implements ConsoleResponse {}

    /** @param words shown once, on the page that it leads to */
    record Redirect(String url, Tone tone, Message words) implements ConsoleResponse {
        public Redirect(String url) {
            this(url, Tone.PLAIN, Message.NONE);
        }
    }

    record Download(Path file) implements ConsoleResponse {}

    record Csv(String name, String text) implements ConsoleResponse {}
}
