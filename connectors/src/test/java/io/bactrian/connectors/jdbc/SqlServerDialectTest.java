package io.bactrian.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import com.microsoft.sqlserver.jdbc.SQLServerException;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class SqlServerDialectTest extends StandInTables {
    @Override
    String scheme() {
        return "sqlserver";
    }

    /** A catalog in which any varchar column is Latin, unless its name says GBK. */
    @BeforeEach
    void makeTheCatalog() throws SQLException {
        H2StandIn.reset("MODE=MSSQLServer;IGNORECASE=TRUE");
        H2StandIn.missingTable = Optional.of(error(208, "Invalid object name"));
        execute("""
                create schema sys;
                create view sys.columns as select column_name as name, 1 as object_id,
                  case when column_name = 'GBK' then 'Chinese_PRC_CI_AS' else 'SQL_Latin1_General_CP1_CI_AS' end as collation_name
                  from information_schema.columns where table_name = 'T';
                create alias object_id for '%1$s.objectId';
                create alias collationproperty for '%1$s.codePage'""".formatted(getClass().getName()));
    }

    public static int objectId(String name) {
        return 1;
    }

    public static int codePage(String collation, String property) {
        return collation.startsWith("Chinese") ? 936 : 1252;
    }

    /** As the driver makes one from the server's reply. */
    private static SQLException error(int number, String message) {
        try {
            Method state = SQLServerException.class.getDeclaredMethod(
                    "generateStateCode", SQLServerConnection.class, int.class, Integer.class);
            Constructor<SQLServerException> make = SQLServerException.class.getDeclaredConstructor(
                    String.class, String.class, int.class, Throwable.class);
            state.setAccessible(true);
            make.setAccessible(true);
            return make.newInstance(message, state.invoke(null, null, number, 1), number, null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2628, ROW",
        "8152, ROW",
        "220, ROW",
        "8115, ROW",
        "241, ROW",
        "242, ROW",
        "245, ROW",
        "8114, ROW",
        "8169, ROW",
        "2627, ROW",
        "9400, ROW",
        "50000, ROW",
        "1205, PASSING",
        "1222, PASSING",
        "40613, PASSING",
        "18456, LOGIN",
        "229, LASTING",
        "207, LASTING"
    })
    void anErrorIsBlamedByItsNumber(int number, SqlErrorClassifier.Blame blame) {
        assertThat(Dialect.of(scheme()).blame(error(number, "refused"))).isEqualTo(blame);
    }

    @Test
    void anUntrustedCertificateAndAFirewallAreNoOutage() {
        SQLException handshake = new SQLException(
                "could not establish a secure connection",
                "08S01",
                new SSLHandshakeException("PKIX path building failed"));

        assertThat(database().failure(handshake))
                .isInstanceOf(FatalFailure.class)
                .hasMessageContaining("properties: { trustServerCertificate: true }");
        assertThat(database().failure(error(40615, "not allowed")))
                .isInstanceOf(FatalFailure.class)
                .hasMessageContaining("IP address");
        assertThat(database().failure(new SQLException("reset", "08S01", new SSLException("Connection reset"))))
                .isInstanceOf(TransientFailure.class);
    }

    @Test
    void anErrorThatEndsTheTransactionCostsOnlyItsRow() throws SQLException {
        execute("create table t (id int primary key, v varchar(20))");
        H2StandIn.refusal = error(8169, "Conversion failed");

        assertThat(write("{'id':1,'v':'a'}", "{'id':2,'v':'b'}", "{'id':3,'v':'refuse me'}", "{'id':4,'v':'d'}"))
                .containsExactly("written", "written", "Conversion failed", "written");
        assertThat(texts("select id from t order by id")).containsExactly("1", "2", "4");
    }

    @Test
    void aKeyInAnotherLetterCaseOverwritesNothing() throws SQLException {
        execute("create table t (id varchar(9) primary key, v int)");
        write("{'id':'a','v':1}");

        assertThat(write("{'id':'A','v':2}").get(0)).contains("primary key violation");
        assertThat(write("{'id':'a','v':3}")).containsExactly("written");
        assertThat(texts("select concat(id, v) from t")).containsExactly("a3");
        assertThat(H2StandIn.STATEMENTS)
                .anyMatch(
                        sql -> sql.contains("\"ID\" = cast(? collate SQL_Latin1_General_CP1_CI_AS as varchar(8000))"));
    }

    @Test
    void aCreatedKeyMindsLetterCase() {
        assertThat(write("{'id':'a'}")).containsExactly("written");
        assertThat(H2StandIn.STATEMENTS)
                .anyMatch(sql -> sql.matches("create table .*\\(400\\) collate Latin1_General_100_BIN2,.*"));
    }

    @Test
    void textThatTheCodePageLacksIsRefused() throws SQLException {
        execute("create table t (id int primary key, latin varchar(9), gbk varchar(4))");

        assertThat(write(
                        "{'id':1,'latin':'é€','gbk':'金蝶'}",
                        "{'id':2,'latin':'金'}",
                        "{'id':3,'gbk':'😀'}",
                        "{'id':4,'gbk':'金蝶 '}"))
                .satisfiesExactly(
                        outcome -> assertThat(outcome).isEqualTo("written"),
                        outcome -> assertThat(outcome).endsWith("declare the column nvarchar"),
                        outcome -> assertThat(outcome).endsWith("declare the column nvarchar"),
                        outcome -> assertThat(outcome).endsWith(ValueConverter.LOSES_SPACES.toString()));
        assertThat(fit("nvarchar", Types.NVARCHAR, 9, 0, "金😀")).isEqualTo("金😀");
    }

    @Test
    void aTinyintIsUnsignedAndTheOldTimeTypesRoundNothing() throws SQLException {
        assertThat(fit("tinyint", Types.TINYINT, 3, 0, 255)).isEqualTo("255");
        assertThat(fit("tinyint", Types.TINYINT, 3, 0, 256)).isEqualTo("it is out of range");
        assertThat(fit("tinyint", Types.TINYINT, 3, 0, -1)).isEqualTo("it is out of range");
        assertThat(fit("datetime", Types.TIMESTAMP, 23, 3, "2026-03-08 09:30:00.997"))
                .isEqualTo("2026-03-08 09:30:00.997");
        assertThat(fit("datetime", Types.TIMESTAMP, 23, 3, "2026-03-08 23:59:59.999"))
                .contains("would round");
        assertThat(fit("smalldatetime", Types.TIMESTAMP, 16, 0, "2026-03-08 09:30:40"))
                .contains("would round");
    }
}
