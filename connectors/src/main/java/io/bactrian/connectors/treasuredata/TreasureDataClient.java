package io.bactrian.connectors.treasuredata;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.transforms.settings.Settings;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/** Makes one call to Treasure Data's REST API. */
final class TreasureDataClient {
    private final HttpCaller http;
    private final ConnectionContext context;
    private final String address;
    private final String database;
    private final Map<String, String> authorization;

    TreasureDataClient(Settings settings, ConnectionContext context) {
        URI url = URI.create(settings.require("url").url().toString().replaceFirst("/v3$", ""));
        this.http = new HttpCaller(url, context);
        this.context = context;
        this.database = name(settings.require("database"));
        this.address = url + " " + database;
        this.authorization = Map.of(
                "Authorization",
                "TD1 " + context.secrets().add(settings.require("apiKey").text().replaceFirst("^TD1 ", "")));
    }

    static String name(Settings setting) {
        if (!setting.text().matches("[a-z0-9_]{3,256}")) {
            throw setting.error("treasuredata.must-lower-case-letters");
        }
        return setting.text();
    }

    ConnectionContext context() {
        return context;
    }

    String address() {
        return address;
    }

    /** The part of a path that names a table. */
    String locate(String table) {
        return database + "/" + table;
    }

    /** Nothing if there is no such table or session. */
    Optional<JsonNode> show(String path) {
        HttpReply reply = send("GET", path, Optional.empty());
        return reply.status() == 404 ? Optional.empty() : Optional.of(reply.json());
    }

    /** A step that was taken already counts as done. */
    void take(String path) {
        HttpReply reply = send("POST", path, Optional.empty());
        if (!reply.isSuccess() && reply.status() != 409) {
            throw reply.failure();
        }
    }

    void post(String path, Object json) {
        send("POST", path, Optional.of(HttpRequest.Body.json(json))).json();
    }

    void upload(String path, byte[] packed) {
        send("PUT", path, Optional.of(new HttpRequest.Body("application/octet-stream", packed)))
                .json();
    }

    private HttpReply send(String method, String path, Optional<HttpRequest.Body> body) {
        return http.send(() -> new HttpRequest(method, http.path("/v3/" + path), "", authorization, body));
    }
}
