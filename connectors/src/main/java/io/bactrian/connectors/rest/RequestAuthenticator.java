package io.bactrian.connectors.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.transforms.settings.Settings;
import java.util.Base64;

/** How an API is told who calls. */
interface RequestAuthenticator {

    RestRequest prove(RestRequest call);

    /** Drops a token that this reply shows to be no good. True if a new one can be had, and the call made again. */
    default boolean renewAfter(RestRequest proved, HttpReply reply) {
        return false;
    }

    static RequestAuthenticator of(Settings auth, HttpCaller http, ConnectionContext context) {
        if (!auth.isMapping() && auth.source().equalsIgnoreCase("none")) {
            return call -> call;
        }
        if (RestConnector.AUTH.check(auth).entries().size() != 1) {
            throw auth.error("rest.must-just-one-bearer");
        }
        Settings kind = auth.entries().values().iterator().next();
        return switch (kind.name()) {
            case "bearer" -> fixed(CredentialPlacement.BEARER, kind.text().replaceFirst("(?i)^Bearer +", ""), context);
            case "basic" -> {
                String user = kind.require("user").text();
                String password = kind.find("password").map(Settings::text).orElse("");
                yield fixed(CredentialPlacement.BASIC, basic(user, password, context), context);
            }
            case "apiKey" ->
                fixed(
                        CredentialPlacement.of(kind).orElseThrow(() -> kind.error("rest.needs-header-query-name")),
                        kind.require("value").text(),
                        context);
            case "oauth2" -> OAuthFactory.auth(kind, context);
            case "login" -> LoginAuthFactory.auth(kind, http, context);
            default -> new SignatureAuth(kind, context.zone());
        };
    }

    static String basic(String user, String password, ConnectionContext context) {
        return Base64.getEncoder()
                .encodeToString((user + ":" + context.secrets().add(password)).getBytes(UTF_8));
    }

    private static RequestAuthenticator fixed(CredentialPlacement placement, String secret, ConnectionContext context) {
        context.secrets().add(secret);
        return call -> placement.put(call, secret);
    }
}
