package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An order is booked once, though shipments adds it up into a day's bill and deliveries makes a bill of it. */
class DoubleBookingIT extends ShopProject {
    @BeforeEach
    void seedAndWrite() throws IOException {
        seed(3);
        app.write("scenarios/deliveries.yaml", template("deliveries"));
    }

    @Test
    void anOrderThatIsInADaysBillIsNotBookedAgainByItself() throws Exception {

        order(1, line(1, 2, "20"));
        assertThat(sync("shipments")).isEqualTo("exit 0, delivered 1");

        change("JY1", 9090);
        order(2, line(1, 3, "30"));
        sync("orders");

        assertThat(command("plan", "deliveries").out()).contains("the scenario shipments has this record");
        assertThat(sync("deliveries")).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(reasons()).singleElement().asString().contains("the scenario shipments has this record");
        assertThat(command("dead", "replay", "deliveries").exit()).isEqualTo(3);
        assertThat(booked(DELIVERY, (bill, line) -> "all")).containsEntry("all", 5000L);

        assertThat(command("dead", "replay", "1", "--claim").exit()).isZero();
        change("JY1", 6000);
        assertThat(sync("deliveries")).as("a person has decided").startsWith("exit 0");
    }

    @Test
    void anOrderThatHasItsOwnBillIsLeftOutOfTheDaysBillWhateverItsKey() throws Exception {
        app.edit("scenarios/shipments.yaml", "key: tradeNo", "key: tradeId");
        app.edit("scenarios/shipments.yaml", "tradeNo, onlineTradeNo", "tradeId, tradeNo, onlineTradeNo");

        order(1, line(1, 2, "20"));
        sync("orders");
        assertThat(sync("deliveries")).isEqualTo("exit 0, delivered 1");
        order(7, line(1, 3, "30"));

        assertThat(sync("shipments")).isEqualTo("exit 3, delivered 1, dead 1");
        change("JY7", 9090);
        sync("orders");
        assertThat(sync("deliveries")).isEqualTo("exit 3, dead 1");
        assertThat(booked(DELIVERY, (bill, line) -> "all")).containsEntry("all", 5000L);
    }

    @Test
    void anOrderWhoseDaysBillWasRefusedAndGivenUpMayBeBookedAlone() throws Exception {

        order(1, line(4, 2, "20"));
        assertThat(sync("shipments")).isEqualTo("exit 3, dead 1");
        String letter = command("dead", "list", "--json").json().at("/0/id").asText();
        assertThat(command("dead", "discard", letter).exit()).isZero();
        kingdee.seed("BD_MATERIAL", "I0111", "G4", "商品", "C");
        sync("orders");
        sync("deliveries");
        assertThat(reasons()).isEmpty();
        assertThat(bills(DELIVERY)).containsExactly("CKJY1 C");
    }

    @ParameterizedTest
    @CsvSource({"shipments, deliveries", "deliveries, shipments"})
    void aScenarioThatBeginsOrCeasesToGroupIsStopped(String first, String second) throws Exception {
        order(1, line(1, 2, "20"));
        sync("orders");
        scenario(template(first));
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        scenario(template(second));

        assertThat(sync("s", "--from", FIRST_DAY.toLocalDate().toString()))
                .contains("exit 2", "split or group", "--moved");
        assertThat(bills(DELIVERY)).hasSize(1);

        sync("s", "--moved");
        assertThat(sync("s", "--from", FIRST_DAY.toLocalDate().toString())).isEqualTo("exit 3, dead 1");
        assertThat(reasons()).singleElement().asString().contains("booked twice");
        assertThat(bills(DELIVERY)).hasSize(1);
    }

    @Test
    void anOrderThatIsNowFilteredStaysBookedWhileItsBillIsThere() throws Exception {
        order(1, line(1, 2, "20"));
        assertThat(sync("shipments")).isEqualTo("exit 0, delivered 1");
        app.edit("scenarios/shipments.yaml", "\nsteps:\n", "\nsteps:\n  - filter: ${tradeNo == 'none'}\n");
        assertThat(sync("shipments", "--from", FIRST_DAY.toLocalDate().toString()))
                .startsWith("exit 0, filtered 1");
        sync("orders");

        assertThat(sync("deliveries")).isEqualTo("exit 3, dead 1");
        assertThat(booked(DELIVERY, (bill, line) -> "all")).containsEntry("all", 2000L);
    }

    private static String template(String name) {
        return "template: " + name + "\nwith: { org: I0111, from: " + FIRST_DAY.toLocalDate() + " }";
    }
}
