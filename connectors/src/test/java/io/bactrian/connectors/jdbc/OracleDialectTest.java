package io.bactrian.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import oracle.jdbc.driver.DatabaseError;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OracleDialectTest extends StandInTables {
    @Override
    String scheme() {
        return "oracle";
    }

    @BeforeEach
    void makeTheCatalog() throws SQLException {
        H2StandIn.reset("MODE=Oracle");
        execute(
                "create table nls_database_parameters as select 'NLS_CHARACTERSET' as parameter, 'AL32UTF8' as \"VALUE\"");
    }

    /** The driver chooses the class and the SQLSTATE. */
    private static SQLException error(int number) {
        return DatabaseError.createSqlException(null, "ORA-" + number, number);
    }

    @ParameterizedTest
    @CsvSource({
        "12899, ROW",
        "1407, ROW",
        "1722, ROW",
        "1, ROW",
        "1438, ROW",
        "1841, ROW",
        "20001, ROW",
        "60, PASSING",
        "54, PASSING",
        "3113, PASSING",
        "1017, LOGIN",
        "28000, LOGIN",
        "1031, LASTING",
        "904, LASTING"
    })
    void anErrorIsBlamedByItsNumber(int number, SqlErrorClassifier.Blame blame) {
        assertThat(error(number).getErrorCode()).isEqualTo(number);
        assertThat(Dialect.of(scheme()).blame(error(number))).isEqualTo(blame);
    }

    @Test
    void emptyTextAndAValueThatTheServerRefusesCostOnlyTheirRows() throws SQLException {
        execute("create table t (id int primary key, v varchar2(20))");
        H2StandIn.refusal = error(12899);

        List<String> outcomes = write("{'id':1,'v':''}", "{'id':2,'v':null}", "{'id':3,'v':'refuse me'}");

        assertThat(outcomes.get(0)).contains("Oracle would store empty text as NULL");
        assertThat(outcomes.get(2)).contains("ORA-12899");
        assertThat(texts("select id from t")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(ints = {11, 19})
    void aShortKeyIsFoundInACharColumnWhetherOrNotBatchesAreCounted(int version) throws SQLException {
        execute("create table t (id char(9), v int)");
        H2StandIn.version = version;
        write("{'id':'a','v':1}");

        assertThat(write("{'id':'a','v':2}", "{'id':'b','v':3}")).containsExactly("written", "written");
        assertThat(texts("select v from t order by v")).containsExactly("2", "3");
        assertThat(H2StandIn.STATEMENTS).anyMatch(sql -> sql.endsWith("where \"ID\" = cast(? as char(9 char))"));
    }

    @Test
    void aDatabaseThatIsNotUnicodeIsAskedWhatItMakesOfEachCharacter() throws SQLException {
        execute("update nls_database_parameters set \"VALUE\" = 'ZHS16GBK'; create table t (id int, v varchar2(9))");
        H2StandIn.lacking = "😀";

        assertThat(write("{'id':1,'v':'金蝶'}", "{'id':2,'v':'金😀'}"))
                .satisfiesExactly(
                        outcome -> assertThat(outcome).isEqualTo("written"),
                        outcome -> assertThat(outcome).endsWith("replace a character"));
    }

    @Test
    void aFloatingNumberKeepsItsDigitsWhereverThePointIs() throws SQLException {
        assertThat(fit("NUMBER", Types.NUMERIC, 126, -127, "12.345")).isEqualTo("12.345");
        assertThat(fit("NUMBER", Types.NUMERIC, 5, -127, "120")).isEqualTo("120");
        assertThat(fit("NUMBER", Types.NUMERIC, 5, -127, "123")).contains("more digits");
        assertThat(fit("NUMBER", Types.NUMERIC, 0, -127, "0." + "1".repeat(38))).endsWith("111");
        assertThat(fit("NUMBER", Types.NUMERIC, 0, -127, "0." + "1".repeat(41))).contains("more digits");
        assertThat(fit("BINARY_FLOAT", 100, 0, 0, "16777217")).contains("more digits");
        assertThat(fit("INTERVALDS", -104, 2, 0, "1 00:00:00.5")).contains("fraction of a second");
    }
}
