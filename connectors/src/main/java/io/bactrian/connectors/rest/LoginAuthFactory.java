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
import java.util.function.Supplier;

/** Tokens from the API's own login call. */
final class LoginAuthFactory {
    static final SettingsSchema SETTINGS =
            RequestTemplate.SETTINGS.needs("token").and("expiredWhen", "header", "tokenQuery", "prefix");

    private LoginAuthFactory() {}

    static RequestAuthenticator auth(Settings settings, HttpCaller http, ConnectionContext context) {
        SETTINGS.check(settings);
        if (settings.find("query").filter(given -> !given.isMapping()).isPresent()
                && settings.find("tokenQuery").isPresent()) {
            throw settings.require("query").error("rest.must-name-value-lines-since");
        }
        CredentialPlacement placement = CredentialPlacement.of(settings)
                .filter(given -> !given.name().equalsIgnoreCase("Authorization"))
                .orElse(CredentialPlacement.BEARER);
        Supplier<String> tokens = tokens(settings, http, context);
        String prefix = settings.find("prefix").map(Settings::source).orElse(placement.prefix());
        return new TokenAuth(
                tokens,
                new CredentialPlacement(placement.part(), placement.name(), prefix),
                settings.find("expiredWhen").map(test -> new ReplyCondition(test, context.zone())));
    }

    private static Supplier<String> tokens(Settings settings, HttpCaller http, ConnectionContext context) {
        Settings path = settings.require("path");
        if (path.source().contains("?")) {
            path.noteVariablesAsSecrets();
        }
        AllowedNames names = new AllowedNames(Set.of(), AllowedNames.Fields.NONE, context.zone());
        RequestTemplate login = new RequestTemplate(settings, names, http.path(""), "GET");
        ReplyJsonPath token = ReplyJsonPath.of(settings.require("token"));
        return () -> TokenAuth.read(
                http.logIn(() -> login.fill(Row.of(Map.of()), Map.of()).encode()), token, context);
    }
}
