package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Target;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.Optional;

/** One Jackyun account. */
record JackyunConnection(JackyunClient client) implements Connection {

    @Override
    public Source source(Settings source) {
        return JackyunSource.of(client, source);
    }

    @Override
    public List<DoctorCheck> assumptions(DoctorOptions scope) {
        return new JackyunDoctorChecks(client, scope).all();
    }

    @Override
    public Target target(Settings target) {
        return new JackyunTarget(client, target);
    }

    @Override
    public Optional<String> endpointUri(Settings settings) {
        String method = settings.require("method").text();
        return ConnectorEndpoint.uri("jackyun", method, client.context().name())
                .map(uri -> settings.name().equals("source") ? uri : uri + "&operation=save");
    }
}
