package io.bactrian.connectors.rest;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.connectors.http.ReplyJsonPath;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** OAuth 2's client credentials grant. */
final class OAuthTokens implements TokenAuth.Tokens {
    static final SettingsSchema SETTINGS = SettingsSchema.of("scope")
            .needs("tokenUrl", "clientId", "clientSecret")
            .choice("clientAuth", "body", "basic");

    private final ReplyJsonPath accessToken = new ReplyJsonPath("$.access_token");
    private final HttpCaller http;
    private final HttpRequest request;
    private final ConnectionContext context;

    OAuthTokens(Settings settings, ConnectionContext context) {
        SETTINGS.check(settings);
        Settings url = settings.require("tokenUrl");
        String id = settings.require("clientId").text();
        String secret = context.secrets().add(settings.require("clientSecret").text());
        Map<String, String> form = new LinkedHashMap<>(Map.of("grant_type", "client_credentials"));
        settings.find("scope").ifPresent(scope -> form.put("scope", scope.text()));
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json"));
        if (settings.find("clientAuth")
                .map(way -> way.oneOf("body", "basic"))
                .orElse("body")
                .equals("basic")) {
            headers.put(
                    "Authorization",
                    "Basic "
                            + context.secrets()
                                    .add(Auth.basic(HttpRequest.encode(id), HttpRequest.encode(secret), context)));
        } else {
            form.put("client_id", id);
            form.put("client_secret", secret);
        }
        this.context = context;
        this.http = new HttpCaller(url.url(), context);
        this.request = HttpRequest.post(
                http.path(url.text().endsWith("/") ? "/" : ""), headers, HttpRequest.Body.form(form.entrySet()));
    }

    @Override
    public String fetch() {
        return TokenAuth.read(http.logIn(() -> request), accessToken, context);
    }
}
