package io.bactrian.app.cli;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Source records in a file: one JSON object, a list of them, or one after another. */
final class SampleRecordsReader {
    private SampleRecordsReader() {}

    /** @param file from the current folder, or else from the project's */
    static List<Row> read(Path file, CommandSession session) {
        try (InputStream bytes = Files.newInputStream(
                        Files.exists(file) ? file : session.folder().root().resolve(file));
                JsonParser parser = Json.MAPPER.createParser(
                        TextFile.decode(file.toString(), bytes.readNBytes(TextFile.MAX_BYTES + 1))
                                .text())) {
            List<Row> rows = new ArrayList<>();
            for (Object value : Json.MAPPER.readValues(parser, Object.class).readAll()) {
                for (Object item : value instanceof List<?> list ? list : Collections.singletonList(value)) {
                    if (!(item instanceof Map<?, ?> fields)) {
                        throw new FileLocation(file.toString(), 1).error("value.record-must-json-object");
                    }
                    rows.add(Row.of(fields));
                }
            }
            return rows;
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw new FileLocation(file.toString(), line).error("cli.not-json-sample-one");
        } catch (IOException e) {
            throw new FileLocation(file.toString(), 1).error("cli.cannot-read-check-file");
        }
    }
}
