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
import java.util.Optional;
import java.util.function.Supplier;

/** OAuth 2's client credentials grant. */
final class OAuthFactory {
    static final SettingsSchema SETTINGS = SettingsSchema.of("scope")
            .needs("tokenUrl", "clientId", "clientSecret")
            .choice("clientAuth", "body", "basic");

    private OAuthFactory() {}

    static RequestAuthenticator auth(Settings settings, ConnectionContext context) {
        SETTINGS.check(settings);
        Settings url = settings.require("tokenUrl");
        String id = settings.require("clientId").text();
        String secret = context.secrets().add(settings.require("clientSecret").text());
        Map<String, String> form = new LinkedHashMap<>(Map.of("grant_type", "client_credentials"));
        settings.find("scope").ifPresent(scope -> form.put("scope", scope.text()));
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json"));
        Optional<String> clientAuth = settings.find("clientAuth").map(way -> way.oneOf("body", "basic"));
        if (clientAuth.equals(Optional.of("basic"))) {
            String credentials =
                    RequestAuthenticator.basic(HttpRequest.encode(id), HttpRequest.encode(secret), context);
            headers.put("Authorization", "Basic " + context.secrets().add(credentials));
        } else {
            form.put("client_id", id);
            form.put("client_secret", secret);
        }
        HttpCaller http = new HttpCaller(url.url(), context);
        String path = http.path(url.text().endsWith("/") ? "/" : "");
        HttpRequest request = HttpRequest.post(path, headers, HttpRequest.Body.form(form.entrySet()));
        ReplyJsonPath accessToken = new ReplyJsonPath("$.access_token");
        Supplier<String> tokens = () -> TokenAuth.read(http.logIn(() -> request), accessToken, context);
        return new TokenAuth(tokens, CredentialPlacement.BEARER, Optional.empty());
    }
}
