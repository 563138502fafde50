package com.example.books.lines;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one page, once. The loop, the retries and the ledger are Bactrian's. */
record LinesSource(Path file, int size, ConnectionContext context) implements Source {
    static final SettingsSchema SETTINGS = ConfigSchema.SOURCE.needs("file").and("size");

    static LinesSource of(Settings settings, ConnectionContext context) {
        SETTINGS.check(settings);
        return new LinesSource(
                context.folder().resolve(settings.require("file").text()),
                settings.integer("size", 1, 100_000, 10_000),
                context);
    }

    @Override
    public String address() {
        return file.getFileName().toString();
    }

    @Override
    public Page read(ReadRequest selection, PageCursor cursor) {
        try (Stream<String> lines = Files.lines(file)) {
            List<Row> rows = lines.filter(line -> !line.isBlank())
                    .skip(cursor.rowsRead())
                    .limit(size)
                    .map(Row::fromJson)
                    .toList();
            return Page.of(
                    rows,
                    Optional.of(cursor.after(rows.size(), Optional.empty())).filter(any -> rows.size() == size));
        } catch (IOException e) {
            throw new TransientFailure(context.say(Message.text(address(), " cannot be read")));
        }
    }
}
