package io.bactrian.app.console.pages;

import io.bactrian.app.console.web.ConsoleContext;
import io.bactrian.connectors.Describing;
import io.bactrian.connectors.TargetFields;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.lookup.RecordContent;
import io.bactrian.routes.preview.MapStepEditor;
import io.bactrian.routes.preview.Preview;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** What the editor needs from other systems. Each is asked for once in a while, and none holds a page up for long. */
public final class MappingEditorCache {
    private static final int SAMPLES = 20;
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration FRESH = Duration.ofMinutes(1);

    /** An answer, or why there is none. */
    record Asked<T>(Optional<T> value, Optional<Message> trouble) {}

    /** A source record, with the number that people know it by. */
    record Sample(String number, Row record) {}

    private record Memory<T>(Instant asked, CompletableFuture<Optional<T>> answer) {}

    private final Executor threads = Executors.newCachedThreadPool(new BasicThreadFactory.Builder()
            .namingPattern("editor")
            .daemon(true)
            .build());
    private final Map<String, Memory<TargetFields>> fields = new ConcurrentHashMap<>();
    private final Map<String, Memory<Map<String, Sample>>> pages = new ConcurrentHashMap<>();
    private final Map<String, Memory<MapStepEditor.Sample>> scopes = new ConcurrentHashMap<>();

    /** Those that this map fills. */
    Asked<TargetFields> targetFields(ConsoleContext console, MapStepEditor editor) {
        Scenario.Output output = editor.scenario().outputs().get(0);
        Asked<TargetFields> all = ask(fields, output.spec().address(), () -> {
            output.connection().attach(console.camel());
            return output.describing().flatMap(Describing::fields);
        });
        return new Asked<>(all.value.flatMap(editor::shareOf), all.trouble);
    }

    /** By source key: the one that is wanted, some that were delivered and some dead letters; or else the source's first page. */
    Asked<Map<String, Sample>> samples(ConsoleContext console, Scenario scenario, String wanted) {
        Map<String, String> sources = new LinkedHashMap<>();
        console.ledger()
                .history()
                .trace(scenario.name(), wanted)
                .flatMap(trace -> RecordContent.asRead(trace, scenario.secrets()))
                .ifPresent(json -> sources.put(wanted, json));
        Map<String, String> parked = new LinkedHashMap<>();
        console.ledger()
                .deadLetters()
                .open(Optional.of(scenario.name()), 0, SAMPLES / 2)
                .forEach(letter -> parked.put(letter.key(), letter.source()));
        console.ledger().history().samples(scenario.name(), SAMPLES / 2).entrySet().stream()
                .filter(sample -> !parked.containsKey(sample.getKey()))
                .forEach(sample -> sources.putIfAbsent(sample.getKey(), sample.getValue()));
        parked.forEach(sources::putIfAbsent);
        Map<String, TrackedRecord> known =
                console.ledger().records(scenario.name()).load(sources.keySet());
        Map<String, Sample> samples = new LinkedHashMap<>();
        sources.forEach((key, json) -> {
            Row record = Row.fromJson(scenario.secrets().maskJson(json));
            String number = Optional.ofNullable(known.get(key))
                    .map(tracked -> tracked.targetKey().value())
                    .filter(own -> !own.isEmpty())
                    .orElseGet(() -> ListedRecord.numberIn(List.of(record), key));
            samples.put(key, new Sample(number, record));
        });
        if (!samples.isEmpty() || scenario.isPushed()) {
            return new Asked<>(Optional.of(samples), Optional.empty());
        }
        return ask(pages, scenario.name() + scenario.identity(), () -> {
            Preview.firstPage(scenario, console.camel(), Optional.empty(), Optional.empty()).rows().stream()
                    .limit(SAMPLES)
                    .forEach(row -> {
                        String place = "#" + (samples.size() + 1);
                        samples.put(place, new Sample(ListedRecord.numberIn(List.of(row), place), row));
                    });
            return Optional.of(samples);
        });
    }

    /** Look-ups on the way may call out, and this is wanted at every keystroke. */
    Asked<MapStepEditor.Sample> reaching(ConsoleContext console, MapStepEditor editor, Sample sample) {
        String key = Digests.fingerprint(editor.version() + editor.place() + Json.keep(sample.record.fields()));
        return ask(scopes, key, () -> editor.reaching(sample.record, console.camel()));
    }

    private <T> Asked<T> ask(Map<String, Memory<T>> memories, String key, Supplier<Optional<T>> question) {
        memories.values()
                .removeIf(memory -> memory.answer.isDone() && Instant.now().isAfter(memory.asked.plus(FRESH)));
        try {
            Memory<T> memory = memories.computeIfAbsent(
                    key, any -> new Memory<>(Instant.now(), CompletableFuture.supplyAsync(question, threads)));
            return new Asked<>(memory.answer.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS), Optional.empty());
        } catch (ExecutionException e) {
            return new Asked<>(
                    Optional.empty(), Optional.ofNullable(e.getCause()).map(Message::from));
        } catch (TimeoutException e) {
            return new Asked<>(Optional.empty(), Optional.of(Message.of("cli.other-system-not-answered")));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Asked<>(Optional.empty(), Optional.empty());
        }
    }
}
