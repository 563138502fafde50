package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Target;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.LookupSource;
import java.util.List;
import java.util.Optional;

/** One Kingdee account. */
record KingdeeConnection(KingdeeClient client) implements Connection {

    @Override
    public Target target(Settings target) {
        return new KingdeeTarget(
                client, KingdeeOptions.of(target, client.context().zone()));
    }

    @Override
    public List<DoctorCheck> assumptions(DoctorOptions scope) {
        return new KingdeeDoctorChecks(client, scope).all();
    }

    @Override
    public Source source(Settings source) {
        return new KingdeeSource(client, source);
    }

    @Override
    public LookupSource lookupSource(Settings lookup, LookupSource.Question question) {
        return new KingdeeLookup(client, lookup, question);
    }

    @Override
    public Optional<String> endpointUri(Settings settings) {
        String form = KingdeeOptions.form(settings);
        return ConnectorEndpoint.uri("kingdee", form, client.context().name())
                .map(uri -> settings.name().equals("source") ? uri + "&operation=query" : uri);
    }
}
