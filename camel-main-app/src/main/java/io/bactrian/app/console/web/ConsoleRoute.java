package io.bactrian.app.console.web;

import io.bactrian.ledger.UserStore.Role;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;

/** One address of the console, and the least role that may use it. */
public record ConsoleRoute(HttpMethod method, String path, Role role, Handler handler) {
    public interface Handler {
        ConsoleResponse handle(ConsoleRequest request) throws IOException;
    }
}
