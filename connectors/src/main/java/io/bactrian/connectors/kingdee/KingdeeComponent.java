package io.bactrian.connectors.kingdee;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionContext;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** {@code kingdee:FORM}. The account is set here, so that no secret stands in a URI and endpoints share a session. */
@Component("kingdee")
public final class KingdeeComponent extends DefaultComponent {
    @Metadata(description = "The site's address, ending in /K3Cloud.")
    private @Nullable String url;

    @Metadata(description = "The data centre's id.")
    private @Nullable String acctId;

    @Metadata(description = "The user to log in as.")
    private @Nullable String user;

    @Metadata(label = "security", defaultValue = "SIGN", description = "The way of logging in.")
    private KingdeeLoginMethod login = KingdeeLoginMethod.SIGN;

    @Metadata(label = "security", description = "The application id.")
    private @Nullable String appId;

    @Metadata(label = "security", secret = true, description = "The application secret.")
    private @Nullable String appSecret;

    @Metadata(label = "security", secret = true, description = "The password of the user.")
    private @Nullable String password;

    @Metadata(
            defaultValue = "" + KingdeeAccount.CHINESE,
            description = "The language of Kingdee's messages: 2052 Chinese, 1033 English.")
    private int lcid = KingdeeAccount.CHINESE;

    @Metadata(
            defaultValue = KingdeeAccount.DEFAULT_ORG,
            description = "The organisation number that header signing names.")
    private String org = KingdeeAccount.DEFAULT_ORG;

    @Metadata(defaultValue = "120s", description = "How long to wait for a reply.")
    private Duration timeout = ConnectionContext.DEFAULT_TIMEOUT;

    private @Nullable KingdeeClient client;

    @Override
    protected Endpoint createEndpoint(String uri, String form, Map<String, Object> parameters) throws Exception {
        KingdeeEndpoint endpoint = new KingdeeEndpoint(uri, this, form);
        setProperties(endpoint, parameters);
        endpoint.checkConnection(KingdeeConnection.class, url != null);
        return endpoint;
    }

    /** So that a + or a % in a filter stays what it is. */
    @Override
    public boolean useRawUri() {
        return true;
    }

    synchronized KingdeeClient client() {
        if (client == null) {
            boolean byPassword = login == KingdeeLoginMethod.PASSWORD;
            KingdeeAccount account = new KingdeeAccount(
                    URI.create(required(url, "url").replaceFirst("/+$", "")),
                    required(acctId, "acctId"),
                    required(user, "user"),
                    login,
                    byPassword ? "" : required(appId, "appId"),
                    byPassword ? required(password, "password") : required(appSecret, "appSecret"),
                    lcid,
                    org);
            client = new KingdeeClient(account, ConnectionContext.standalone("kingdee", timeout, getCamelContext()), 1);
        }
        return client;
    }

    private static String required(@Nullable String value, String name) {
        return requireNonNull(value, "the kingdee component needs " + name);
    }

    @Override
    protected synchronized void doStop() throws Exception {
        client = null;
        super.doStop();
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public @Nullable String getAcctId() {
        return acctId;
    }

    public void setAcctId(String acctId) {
        this.acctId = acctId;
    }

    public @Nullable String getUser() {
        return user;
    }

    public void setUser(String user) {
        this.user = user;
    }

    public KingdeeLoginMethod getLogin() {
        return login;
    }

    public void setLogin(KingdeeLoginMethod login) {
        this.login = login;
    }

    public @Nullable String getAppId() {
        return appId;
    }

    public void setAppId(String appId) {
        this.appId = appId;
    }

    public @Nullable String getAppSecret() {
        return appSecret;
    }

    public void setAppSecret(String appSecret) {
        this.appSecret = appSecret;
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(String password) {
        this.password = password;
    }

    public int getLcid() {
        return lcid;
    }

    public void setLcid(int lcid) {
        this.lcid = lcid;
    }

    public String getOrg() {
        return org;
    }

    public void setOrg(String org) {
        this.org = org;
    }

    public Duration getTimeout() {
        return timeout;
    }

    public void setTimeout(Duration timeout) {
        this.timeout = timeout;
    }
}
