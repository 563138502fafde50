package io.bactrian.connectors.rest;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Site;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.ReplyPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Tokens from the API's own login call. */
final class LoginTokens implements TokenAuth.Tokens {
    static final Section SETTINGS =
            CallTemplate.SETTINGS.needs("token").and("expiredWhen", "header", "tokenQuery", "prefix");

    private final CallTemplate login;
    private final ReplyPath token;
    private final HttpCaller http;
    private final Site site;
    private @Nullable CamelContext camel;

    private LoginTokens(Settings settings, HttpCaller http, Site site) {
        Settings path = settings.require("path");
        if (path.source().contains("?")) {
            path.noteVariablesAsSecrets();
        }
        this.login = new CallTemplate(
                settings,
                new Vocabulary(Set.of(CallTemplate.VARIABLES), Vocabulary.Fields.NONE, site.zone()),
                http.path(""),
                "GET");
        this.token = ReplyPath.of(settings.require("token"));
        this.http = http;
        this.site = site;
    }

    static Auth auth(Settings settings, HttpCaller http, Site site) {
        SETTINGS.check(settings);
        if (settings.find("query").filter(given -> !given.isMapping()).isPresent()
                && settings.find("tokenQuery").isPresent()) {
            throw settings.require("query").error(Message.of("rest.must-name-value-lines-since"));
        }
        Placement placement = Placement.of(settings)
                .filter(given -> !given.name().equalsIgnoreCase("Authorization"))
                .orElse(Placement.BEARER);
        return new TokenAuth(
                new LoginTokens(settings, http, site),
                new Placement(
                        placement.part(),
                        placement.name(),
                        settings.find("prefix").map(Settings::source).orElse(placement.prefix())),
                settings.find("expiredWhen").map(test -> new ReplyCondition(test, site.zone())));
    }

    @Override
    public void attach(CamelContext context) {
        camel = context;
    }

    @Override
    public String fetch() {
        return TokenAuth.read(
                http.logIn(() -> login.fill(Row.of(Map.of()), Map.of()).encode()), token, requireNonNull(camel), site);
    }
}
