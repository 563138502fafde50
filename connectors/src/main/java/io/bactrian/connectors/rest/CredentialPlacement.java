package io.bactrian.connectors.rest;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.settings.Settings;
import java.util.Optional;

/** Where in a request a credential goes. */
record CredentialPlacement(Part part, String name, String prefix) {
    enum Part {
        HEADER,
        QUERY
    }

    static final CredentialPlacement BEARER = new CredentialPlacement(Part.HEADER, "Authorization", "Bearer ");
    static final CredentialPlacement BASIC = new CredentialPlacement(Part.HEADER, "Authorization", "Basic ");

    /** Nothing if the settings name neither a header nor a query parameter. */
    static Optional<CredentialPlacement> of(Settings settings) {
        Optional<Settings> header = settings.find("header");
        // In a login, lines under 'query' are the parameters of its own call.
        Optional<Settings> query =
                settings.find("tokenQuery").or(() -> settings.find("query").filter(given -> !given.isMapping()));
        if (header.isPresent() && query.isPresent()) {
            throw query.get().error("rest.cannot-stand-beside-header");
        }
        return header.map(name -> new CredentialPlacement(Part.HEADER, name.text(), ""))
                .or(() -> query.map(name -> new CredentialPlacement(Part.QUERY, name.text(), "")));
    }

    RestRequest put(RestRequest call, String credential) {
        String value = credential.startsWith(prefix) ? credential : prefix + credential;
        if (part == Part.QUERY) {
            return call.withQuery(name, value);
        }
        if (!value.matches("[ -~]*")) {
            throw new FatalFailure("rest.credential-header-not-one", name);
        }
        return call.withHeader(name, value);
    }
}
