package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.List;

/** Connections of {@code type: kingdee}. */
public final class KingdeeConnector extends Connector {
    private static final SettingsSchema SETTINGS = ConfigSchema.CONNECTION
            .needs("url", "acctId", "user")
            .and("login", "appId", "appSecret", "password", "lcid", "org", "concurrency");

    public KingdeeConnector() {
        super(
                "kingdee",
                new ConfigSchema(
                        List.of(SETTINGS),
                        List.of(KingdeeSource.SETTINGS),
                        List.of(KingdeeOptions.SETTINGS),
                        List.of(KingdeeLookup.SETTINGS)));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new KingdeeConnection(new KingdeeClient(
                account(settings), context, settings.integer("concurrency", 1, KingdeeClient.MOST_SESSIONS, 1)));
    }

    private static KingdeeAccount account(Settings settings) {
        boolean onlyPassword =
                settings.find("password").isPresent() && settings.find("appId").isEmpty();
        KingdeeLoginMethod login = settings.find("login")
                .map(KingdeeLoginMethod::of)
                .orElse(onlyPassword ? KingdeeLoginMethod.PASSWORD : KingdeeLoginMethod.SIGN);
        boolean byPassword = login == KingdeeLoginMethod.PASSWORD;
        String appId = byPassword ? "" : settings.require("appId").text();
        if (login == KingdeeLoginMethod.HEADER
                && !KingdeeSignatures.SIGNING_APP_ID.matcher(appId).matches()) {
            throw settings.require("appId").error("kingdee.must-number-characters-login");
        }
        if (login != KingdeeLoginMethod.HEADER && settings.find("org").isPresent()) {
            throw settings.require("org").error("kingdee.only-login-header-map");
        }
        return new KingdeeAccount(
                settings.require("url").url(),
                settings.require("acctId").text(),
                settings.require("user").text(),
                login,
                appId,
                settings.require(byPassword ? "password" : "appSecret").text(),
                settings.integer("lcid", 1, 65_535, KingdeeAccount.CHINESE),
                settings.find("org").map(Settings::text).orElse(KingdeeAccount.DEFAULT_ORG));
    }
}
