package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.JdbcLogin;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Target;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.LookupSource;
import java.util.List;

/** Connections of {@code type: jdbc}. */
public final class JdbcConnector extends Connector {
    private static final SettingsSchema SETTINGS =
            ConfigSchema.CONNECTION.needs("url").and("user", "password", "properties", "driver");

    public JdbcConnector() {
        super(
                "jdbc",
                new ConfigSchema(
                        List.of(SETTINGS),
                        List.of(QuerySource.SETTINGS),
                        List.of(TableTarget.SETTINGS),
                        List.of(TableLookup.SETTINGS)));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        SqlSessionOpener database = new SqlSessionOpener(settings, context);
        return new Connection() {

            @Override
            public JdbcLogin postgres(Settings reference) {
                return database.postgresLogin().orElseGet(() -> Connection.super.postgres(reference));
            }

            @Override
            public List<DoctorCheck> assumptions(DoctorOptions scope) {
                return new DatabaseDoctorChecks(database, scope).all();
            }

            @Override
            public Source source(Settings source) {
                return new QuerySource(database, source);
            }

            @Override
            public Target target(Settings target) {
                return new TableTarget(database, target);
            }

            @Override
            public LookupSource lookupSource(Settings lookup, LookupSource.Question question) {
                return new TableLookup(database, lookup, question);
            }
        };
    }
}
