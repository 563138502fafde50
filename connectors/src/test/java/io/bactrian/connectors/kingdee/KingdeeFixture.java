package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Fixtures;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.WritePlan;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.data.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterEach;

abstract class KingdeeFixture extends CamelTestSupport {
    static final String STOCKS = "{ form: BD_STOCK, key: FNumber, audit: true }";
    static final String APPLICATION =
            "appId: '%s', appSecret: '%s'".formatted(KingdeeSimulator.APP_ID, KingdeeSimulator.APP_SECRET);

    final KingdeeSimulator kingdee = KingdeeSimulator.start();

    @AfterEach
    void stopSimulator() {
        kingdee.close();
    }

    Target target(String credentials, String settings) {
        String connection = "{ url: '%s', acctId: '%s', user: '%s', %s }"
                .formatted(kingdee.url(), KingdeeSimulator.ACCT_ID, KingdeeSimulator.USER, credentials);
        return Fixtures.open(new KingdeeConnector(), connection, context).target(Fixtures.yaml(settings));
    }

    static List<Row> stocks(String... numbers) {
        Map<String, String> organisation = Map.of("FNumber", "I0111");
        return Stream.of(numbers)
                .map(number -> Row.of(Map.of(
                        "FCreateOrgId", organisation, "FUseOrgId", organisation, "FNumber", number, "FName", "仓库")))
                .toList();
    }

    List<Outcome> write(String... numbers) {
        return plan(target(APPLICATION, STOCKS), stocks(numbers)).write();
    }

    static List<String> kinds(List<Outcome> outcomes) {
        return outcomes.stream()
                .map(outcome -> outcome.getClass().getSimpleName())
                .toList();
    }

    List<String> held() {
        return kingdee.records("BD_STOCK").stream()
                .map(stock -> String.join(" ", stock.useOrg(), stock.number(), stock.name(), stock.status()))
                .toList();
    }

    static WritePlan plan(Target target, List<Row> rows) {
        return target.open().plan(rows, EarlierWrites.noneFor(rows));
    }
}
