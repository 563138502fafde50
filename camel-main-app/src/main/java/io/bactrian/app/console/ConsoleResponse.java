package io.bactrian.app.console;

import static j2html.TagCreator.each;

import j2html.tags.DomContent;
import java.nio.file.Path;

/** What a request to the console comes to. */
sealed interface ConsoleResponse {
    record Screen(String title, DomContent content) implements ConsoleResponse {
        Screen(String title, DomContent... parts) {
            this(title, each(parts));
        }
    }

    /** A piece of a page that is open already. */
    record Fragment(DomContent content) implements ConsoleResponse {}

    /** @param news shown once, on the page that it leads to */
    record Redirect(String url, String news) implements ConsoleResponse {}

    record Download(String name, Path file) implements ConsoleResponse {}

    record Csv(String name, String text) implements ConsoleResponse {}
}
