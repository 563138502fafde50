package io.bactrian.app.console.web;

import io.bactrian.routes.Futures;
import io.bactrian.transforms.data.Digests;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Gives a form that is sent twice, as by a double click, the answer that it got the first time. */
public final class RepeatedPosts {
    private static final int KEPT = 1000;

    private final Map<String, CompletableFuture<ConsoleResponse>> answers = new LinkedHashMap<>();

    /** A form that was refused is tried anew. */
    public ConsoleResponse once(ConsoleRequest request, ConsoleRoute route) throws IOException {
        if (request.value(Form.ONCE).isEmpty()) {
            return route.handler().handle(request);
        }
        String key = Digests.sha256(route.path() + request.values().entries());
        CompletableFuture<ConsoleResponse> own = new CompletableFuture<>();
        Optional<CompletableFuture<ConsoleResponse>> first = claim(key, own);
        if (first.isPresent()) {
            return Futures.join(first.get());
        }
        try {
            own.complete(route.handler().handle(request));
            return own.join();
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            own.completeExceptionally(e);
            throw e;
        }
    }

    /** @return the first answer, if this is a repeat */
    private synchronized Optional<CompletableFuture<ConsoleResponse>> claim(
            String key, CompletableFuture<ConsoleResponse> own) {
        if (answers.size() >= KEPT) {
            answers.remove(answers.keySet().iterator().next());
        }
        answers.values().removeIf(CompletableFuture::isCompletedExceptionally);
        return Optional.ofNullable(answers.putIfAbsent(key, own));
    }
}
