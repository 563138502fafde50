package io.bactrian.connectors.kingdee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KingdeeLoginTest extends KingdeeFixture {
    @ParameterizedTest
    @CsvSource({"sign, LoginBySign", "signSha1, LoginBySign", "appSecret, LoginByAppSecret", "header, ExecuteBillQuery"
    })
    void anApplicationGetsIn(String login, String firstCall) {
        if (login.equals("signSha1")) {
            kingdee.sha1Signing();
        }

        plan(target(APPLICATION + ", login: " + login, STOCKS), stocks("A")).write();

        assertThat(held()).containsExactly("I0111 A 仓库 C");
        assertThat(kingdee.calls()).startsWith(firstCall);
    }

    @Test
    void aPasswordAloneChoosesThePasswordLogin() {
        plan(target("password: " + KingdeeSimulator.PASSWORD, STOCKS), stocks("A"));

        assertThat(kingdee.calls()).containsExactly("ValidateUser", "ExecuteBillQuery", "QueryBusinessInfo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sign", "appSecret", "header", "password"})
    void aWrongSecretIsFatalAndNotShown(String login) {
        Target target = target(
                "appId: '%s', appSecret: hunter2, password: hunter2, login: %s"
                        .formatted(KingdeeSimulator.APP_ID, login),
                STOCKS);

        assertThatThrownBy(() -> plan(target, stocks("A")))
                .isInstanceOf(FatalFailure.class)
                .hasMessageStartingWith("erp: the login was refused")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSessionIsRenewedEachTimeItIsLost() {
        for (String operation : List.of("ExecuteBillQuery", "BatchSave", "Submit", "Audit")) {
            kingdee.on(operation, 0, 1, new Fault.Before(kingdee::expireSessions));
        }

        assertThat(kinds(write("A"))).containsExactly("Accepted");
        assertThat(held()).containsExactly("I0111 A 仓库 C");
        assertThat(kingdee.calls()).filteredOn("LoginBySign"::equals).hasSize(5);
    }

    @Test
    void aSessionThatIsLostInAnExceptionsTextIsRenewed() {
        kingdee.loseSessionsAsText();
        kingdee.on("BatchSave", 0, 1, new Fault.Before(kingdee::expireSessions));

        assertThat(kinds(write("A"))).containsOnly("Accepted");
        assertThat(kingdee.calls()).containsSubsequence("LoginBySign", "BatchSave", "LoginBySign", "BatchSave");
        assertThat(held()).containsExactly("I0111 A 仓库 C");
    }

    @ParameterizedTest
    @ValueSource(strings = {"response_error:会话无效", "<html>请登录</html>"})
    void anAnswerThatIsNoJsonIsNotRetriedInItsSession(String body) {
        Target target = target(APPLICATION, STOCKS);
        kingdee.on("ExecuteBillQuery", 0, 1, new Fault.Body(body));

        assertThatThrownBy(() -> plan(target, stocks("A"))).isInstanceOf(TransientFailure.class);
        plan(target, stocks("A"));

        assertThat(kingdee.calls()).startsWith("LoginBySign", "ExecuteBillQuery", "LoginBySign");
    }
}
