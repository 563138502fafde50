package io.bactrian.connectors.rest;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.ReplyJsonPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.Map;
import java.util.Set;

/** Tokens from the API's own login call. */
final class LoginTokens implements TokenAuth.Tokens {
    static final SettingsSchema SETTINGS =
            RequestTemplate.SETTINGS.needs("token").and("expiredWhen", "header", "tokenQuery", "prefix");

    private final RequestTemplate login;
    private final ReplyJsonPath token;
    private final HttpCaller http;
    private final ConnectionContext context;

    private LoginTokens(Settings settings, HttpCaller http, ConnectionContext context) {
        Settings path = settings.require("path");
        if (path.source().contains("?")) {
            path.noteVariablesAsSecrets();
        }
        this.login = new RequestTemplate(
                settings,
                new AllowedNames(Set.of(RequestTemplate.VARIABLES), AllowedNames.Fields.NONE, context.zone()),
                http.path(""),
                "GET");
        this.token = ReplyJsonPath.of(settings.require("token"));
        this.http = http;
        this.context = context;
    }

    static Auth auth(Settings settings, HttpCaller http, ConnectionContext context) {
        SETTINGS.check(settings);
        if (settings.find("query").filter(given -> !given.isMapping()).isPresent()
                && settings.find("tokenQuery").isPresent()) {
            throw settings.require("query").error("rest.must-name-value-lines-since");
        }
        CredentialPlacement placement = CredentialPlacement.of(settings)
                .filter(given -> !given.name().equalsIgnoreCase("Authorization"))
                .orElse(CredentialPlacement.BEARER);
        return new TokenAuth(
                new LoginTokens(settings, http, context),
                new CredentialPlacement(
                        placement.part(),
                        placement.name(),
                        settings.find("prefix").map(Settings::source).orElse(placement.prefix())),
                settings.find("expiredWhen").map(test -> new SuccessCondition(test, context.zone())));
    }

    @Override
    public String fetch() {
        return TokenAuth.read(
                http.logIn(() -> login.fill(Row.of(Map.of()), Map.of()).encode()), token, context);
    }
}
