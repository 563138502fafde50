package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * A query's rows in a temporary file, which goes with the process. The database is then free again long before a slow
 * target has taken them all, and a page can be read twice.
 */
final class TemporaryRowFile implements AutoCloseable {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_BYTES = 4 << 20;

    private final FileChannel file;
    private final OutputStream out;
    /** Where each page starts, and after them where the last one ends. */
    private final List<Long> bounds = new ArrayList<>(List.of(0L));

    private long written;
    private int rowsInPage;

    TemporaryRowFile() throws IOException {
        file = FileChannel.open(
                Files.createTempFile("bactrian", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        out = new BufferedOutputStream(Channels.newOutputStream(file));
    }

    void add(Row row) throws IOException {
        byte[] line = (Json.keep(row.fields()) + "\n").getBytes(UTF_8);
        out.write(line);
        written += line.length;
        if (++rowsInPage == PAGE_ROWS || written - bounds.get(bounds.size() - 1) > PAGE_BYTES) {
            bounds.add(written);
            rowsInPage = 0;
        }
    }

    void finish() throws IOException {
        out.flush();
        bounds.add(written);
    }

    int pages() {
        return bounds.size() - 1;
    }

    List<Row> page(int index) throws IOException {
        byte[] bytes = Channels.newInputStream(file.position(bounds.get(index)))
                .readNBytes(Math.toIntExact(bounds.get(index + 1) - bounds.get(index)));
        return new String(bytes, UTF_8).lines().map(Row::fromJson).toList();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
