package io.bactrian.connectors.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.Site;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.util.Base64;
import java.util.Optional;
import org.apache.camel.CamelContext;

/** How an API is told who calls. */
interface Auth {

    Call prove(Call call);

    default void attach(CamelContext camel) {}

    /** Drops a token that this reply shows to be no good. True if a new one can be had, and the call made again. */
    default boolean renewAfter(Call proved, HttpReply reply) {
        return false;
    }

    static Auth of(Settings auth, HttpCaller http, Site site) {
        if (!auth.isMapping() && auth.source().equalsIgnoreCase("none")) {
            return call -> call;
        }
        if (RestConnector.AUTH.check(auth).entries().size() != 1) {
            throw auth.error(Message.of("rest.must-just-one-bearer"));
        }
        Settings kind = auth.entries().values().iterator().next();
        return switch (kind.name()) {
            case "bearer" -> fixed(Placement.BEARER, kind.text().replaceFirst("(?i)^Bearer +", ""), site);
            case "basic" ->
                fixed(
                        Placement.BASIC,
                        basic(
                                kind.require("user").text(),
                                kind.find("password").map(Settings::text).orElse(""),
                                site),
                        site);
            case "apiKey" ->
                fixed(
                        Placement.of(kind).orElseThrow(() -> kind.error(Message.of("rest.needs-header-query-name"))),
                        kind.require("value").text(),
                        site);
            case "oauth2" -> new TokenAuth(new OAuthTokens(kind, site), Placement.BEARER, Optional.empty());
            case "login" -> LoginTokens.auth(kind, http, site);
            default -> new Signature(kind, site.zone());
        };
    }

    static String basic(String user, String password, Site site) {
        return Base64.getEncoder().encodeToString((user + ":" + site.secrets().add(password)).getBytes(UTF_8));
    }

    private static Auth fixed(Placement placement, String secret, Site site) {
        site.secrets().add(secret);
        return call -> placement.put(call, secret);
    }
}
