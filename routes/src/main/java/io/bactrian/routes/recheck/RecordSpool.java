package io.bactrian.routes.recheck;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.KnownRecords;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Source records that wait in a file for their run, since there may be more than memory holds. */
final class RecordSpool {
    /** @param readUpTo how far the source had been read completely when this one came, in milliseconds */
    record Entry(String key, String digest, String json, long readUpTo) {
        /** @param wanted is also given what that ledger has of the record */
        static List<Entry> filter(
                List<Entry> page, KnownRecords ledger, BiPredicate<Entry, Optional<TrackedRecord>> wanted) {
            Map<String, TrackedRecord> records =
                    ledger.load(page.stream().map(Entry::key).toList());
            return page.stream()
                    .filter(entry -> wanted.test(entry, Optional.ofNullable(records.get(entry.key))))
                    .toList();
        }

        SourceRecord record() {
            return new SourceRecord(Row.fromJson(json), json, digest, Optional.empty(), Optional.of(key), false);
        }
    }

    private final Path file;
    private boolean empty = true;

    RecordSpool(Path folder) {
        this.file = folder.resolve("records");
    }

    void add(List<MappedRecord> records, Instant readUpTo) {
        List<String> lines = records.stream()
                .map(record -> Json.keep(new Entry(
                        record.sourceKey(),
                        record.sourceDigest(),
                        record.source().json(),
                        readUpTo.toEpochMilli())))
                .toList();
        try {
            Files.write(file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            empty &= lines.isEmpty();
        } catch (IOException e) {
            throw new FatalFailure("cli.file-cannot-written", Message.from(e));
        }
    }

    /**
     * Of a record that came in several versions, only the one that the read ended with. A page at a time, and to be closed.
     *
     * @param read the records of that read
     */
    @SuppressWarnings("StreamResourceLeak")
    Stream<List<Entry>> newest(KnownRecords read) {
        try {
            Stream<String> lines = empty ? Stream.empty() : Files.lines(file);
            Iterator<String> rest = lines.iterator();
            return Stream.iterate(nextPage(rest), page -> !page.isEmpty(), page -> nextPage(rest))
                    .onClose(lines::close)
                    .map(page -> Entry.filter(
                            page,
                            read,
                            (entry, last) -> last.flatMap(TrackedRecord::lastRead)
                                    .filter(seen -> seen.isOf(entry.digest))
                                    .isPresent()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Entry> nextPage(Iterator<String> lines) {
        return Batches.firstOf(lines, String::length).stream()
                .map(line -> Json.MAPPER.convertValue(Json.reread(line), Entry.class))
                .toList();
    }
}
