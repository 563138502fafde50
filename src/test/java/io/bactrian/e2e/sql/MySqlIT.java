package io.bactrian.e2e.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.connectors.DoctorOptions;
import io.bactrian.e2e.Db;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "mysql", matches = ".+")
class MySqlIT extends MySqlFamilyContract {
    private static final String PASSWORD = "etl-s3cret";

    private static MySqlServer server;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws Exception {
        server = MySqlServer.start(folder);
        server.as("root", "", "dw")
                .execute("create user etl identified by '" + PASSWORD + "'", "grant all on dw.* to etl");
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    /** As after a restart. While the server remembers a login, it asks for neither TLS nor its public key. */
    @BeforeEach
    void forgetLogins() throws Exception {
        root().execute("flush privileges");
    }

    @Override
    Db db() {
        return server.as("etl", PASSWORD, "dw");
    }

    @Override
    Db root() {
        return server.as("root", "", "dw");
    }

    @Override
    TypeMatrix types() {
        return TypeMatrix.parse(MySqlTypes.COMMON + MySqlTypes.MYSQL);
    }

    private String login(String options) {
        return doctor(url() + options, new DoctorOptions(false)).get("login").toString();
    }

    @Test
    void aPasswordUserConnectsOverTlsUnlessTheAddressSaysOtherwise() {
        assertThat(login("")).contains("the link is encrypted");
        assertThat(login("?useSSL=false")).contains("not encrypted");
        assertThat(login("?serverSslCert=" + server.data().resolve("ca.pem"))).contains("the link is encrypted");
    }

    @Test
    void aServerWhoseTlsJavaCannotSpeakIsReachedInPlainUnlessTheUserAskedForTls() throws Exception {
        target("key: id");
        try (Connection connection = root().open();
                Statement admin = connection.createStatement()) {
            // Its certificate is not of the kind that this cipher needs.
            admin.execute("set global tls_version = 'TLSv1.2', global ssl_cipher = 'ECDHE-ECDSA-AES128-GCM-SHA256'");
            admin.execute("alter instance reload tls");
            try {
                assertThat(login("?allowPublicKeyRetrieval=true")).contains("not encrypted");
                connectTo(url() + "?requireSSL=true");
                assertThat(run()).startsWith("exit 1: dw: ");
            } finally {
                admin.execute("set global tls_version = default, global ssl_cipher = default");
                admin.execute("alter instance reload tls");
            }
        }
    }

    @Test
    void withoutTlsTheMissingPublicKeyNamesACureThatWorks() throws Exception {
        target("key: id");
        connectTo(url() + "?sslMode=disable");
        assertThat(load("[{\"id\":1}]"))
                .startsWith("exit 1: dw: RSA public key")
                .contains("properties: { allowPublicKeyRetrieval: true }");

        app.edit("bactrian.yaml", "user: 'etl'", "user: 'etl', properties: { allowPublicKeyRetrieval: true }");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
    }

    @Test
    void aCertificateThatWasToBeVerifiedIsNeverJustTrusted() throws Exception {
        target("key: id");
        for (String option :
                List.of("sslMode=verify-full", "sslMode=VERIFY_CA", "useSSL=true", "verifyServerCertificate=true")) {
            connectTo(url() + "?" + option);
            assertThat(run()).as(option).startsWith("exit 1: dw: ").contains("serverSslCert: FILE");
        }
    }

    @Test
    void aVectorStopsOnlyAQueryThatSelectsItAsItIs() throws Exception {
        create("id int primary key, v vector(2) default (string_to_vector('[1,2]'))");
        target("key: id");
        assertThat(load("[{\"id\":1},{\"id\":2,\"v\":[1,2]}]")).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(command("reconcile", "s").out()).contains("1 missing");

        scenario("source: { connection: dw, query: select v from " + table
                + " }\ntarget: { connection: db, table: copy, append: true }");
        assertThat(run("--fresh")).endsWith("select a VECTOR as vector_to_string(column)");
        app.edit("scenarios/s.yaml", "select v", "select vector_to_string(v) as v");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
    }

    @Test
    void aHostThatNoUserMayComeFromNamesTheAllowList() throws Exception {
        target("key: id");
        try (Connection connection = root().open();
                Statement admin = connection.createStatement()) {
            admin.execute("create table hosts as select user, host from mysql.user");
            admin.execute("update mysql.user set host = 'elsewhere.invalid'");
            admin.execute("flush privileges");
            try {
                assertThat(run()).contains("is not allowed to connect").endsWith("in the cloud's allow-list");
            } finally {
                admin.execute("update mysql.user u join hosts h using (user) set u.host = h.host");
                admin.execute("flush privileges");
            }
        }
    }
}
