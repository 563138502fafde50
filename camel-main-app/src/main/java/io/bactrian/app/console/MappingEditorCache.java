package io.bactrian.app.console;

import io.bactrian.connectors.Describing;
import io.bactrian.connectors.TargetFields;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.lookup.RecordContent;
import io.bactrian.routes.preview.MapStepEditor;
import io.bactrian.routes.preview.Preview;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.EvaluationScope;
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
final class MappingEditorCache {
    private static final int SAMPLES = 20;
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration FRESH = Duration.ofMinutes(1);

    /** An answer, or why there is none. */
    record Asked<T>(Optional<T> value, Optional<Message> trouble) {}

    private record Memory<T>(Instant asked, CompletableFuture<Optional<T>> answer) {}

    private final ConsoleContext console;
    private final Executor threads = Executors.newCachedThreadPool(new BasicThreadFactory.Builder()
            .namingPattern("editor")
            .daemon(true)
            .build());
    private final Map<String, Memory<TargetFields>> fields = new ConcurrentHashMap<>();
    private final Map<String, Memory<Map<String, Row>>> pages = new ConcurrentHashMap<>();
    private final Map<String, Memory<EvaluationScope>> scopes = new ConcurrentHashMap<>();

    MappingEditorCache(ConsoleContext console) {
        this.console = console;
    }

    Asked<TargetFields> targetFields(MapStepEditor draft) {
        Scenario.Output output = draft.scenario().outputs().get(0);
        return ask(fields, output.spec().address(), () -> {
            output.connection().attach(console.camel());
            return output.describing().flatMap(Describing::fields);
        });
    }

    /** By their keys: the one that is wanted, some dead letters and some that were delivered; or else the source's first page. */
    Asked<Map<String, Row>> samples(Scenario scenario, String wanted) {
        Map<String, Row> samples = new LinkedHashMap<>();
        console.ledger().history().trace(wanted).stream()
                .filter(trace -> trace.scenario().equals(scenario.name()))
                .flatMap(trace -> RecordContent.asRead(trace, scenario.secrets()).stream())
                .findFirst()
                .ifPresent(json -> samples.put(wanted, Row.fromJson(json)));
        List<DeadLetter> letters = console.ledger().deadLetters().open(Optional.of(scenario.name()), 0, SAMPLES / 2);
        letters.forEach(letter -> samples.putIfAbsent(letter.key(), Row.fromJson(letter.source())));
        Map<String, String> delivered = console.ledger().history().samples(scenario.name(), SAMPLES / 2);
        delivered.forEach((key, json) ->
                samples.putIfAbsent(key, Row.fromJson(scenario.secrets().maskJson(json))));
        if (!samples.isEmpty() || scenario.isPushed()) {
            return new Asked<>(Optional.of(samples), Optional.empty());
        }
        return ask(pages, scenario.name() + scenario.identity(), () -> {
            Preview.firstPage(scenario, console.camel(), Optional.empty(), Optional.empty()).rows().stream()
                    .limit(SAMPLES)
                    .forEach(row -> samples.put("#" + (samples.size() + 1), row));
            return Optional.of(samples);
        });
    }

    /** Look-ups on the way may call out, and this is wanted at every keystroke. */
    Asked<EvaluationScope> reaching(MapStepEditor draft, Row sample) {
        String key = Digests.fingerprint(draft.version() + draft.place() + Json.keep(sample.fields()));
        return ask(scopes, key, () -> draft.reaching(sample, console.camel()));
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
