package io.bactrian.connectors.kingdee;

import java.net.URI;
import java.util.Locale;

/**
 * Who calls Kingdee, and how they prove it.
 *
 * @param appId empty for a password login
 * @param secret the application's secret, or the user's password
 * @param org the organisation that header signing names; 0 for the user's default
 */
record KingdeeAccount(
        URI url,
        String acctId,
        String user,
        KingdeeLoginMethod login,
        String appId,
        String secret,
        int lcid,
        String org) {
    static final int CHINESE = 2052;
    static final String DEFAULT_ORG = "0";

    String address() {
        return url.toString().toLowerCase(Locale.ROOT) + " " + acctId;
    }

    @Override
    public String toString() {
        return address();
    }
}
