package io.bactrian.sandbox.jackyun;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class WarehouseQueryHandlerTest extends JackyunFixture {
    private final Warehouse first = jackyun.add("A", "甲");
    private final Warehouse second = jackyun.add("B", "乙");
    private final Warehouse third = jackyun.add("C", "丙");

    @Test
    void pagesFromZeroAndMaySendASubCodeWithSuccess() {
        assertThat(codes(page(0, 2))).containsExactly("A", "B");
        assertThat(codes(page(1, 2))).containsExactly("C");
        assertThat(codes(page(2, 2))).isEmpty();
        assertThat(page(0, 2).path("subCode").asText()).isNotEmpty();
    }

    @Test
    void sendsLongIdsBothAsTextAndAsNumbers() {
        assertThat(page(0, 2).findValues("warehouseId"))
                .allSatisfy(id -> assertThat(id.asText()).matches("\\d{19}"))
                .extracting(JsonNode::getNodeType)
                .containsExactlyInAnyOrder(JsonNodeType.STRING, JsonNodeType.NUMBER);
    }

    @Test
    void hidesDisabledAndDeletedRowsUnlessAsked() {
        jackyun.edit("A", Warehouse::asDisabled);
        jackyun.edit("B", Warehouse::asDeleted);

        assertThat(codes(page(0, 50))).containsExactly("C");
        JsonNode all = get("{'pageIndex':0,'pageSize':50,'includeDeleteAndBlockup':1}");
        assertThat(all.findValuesAsText("isBlockup")).containsExactly("1", "0", "0");
        assertThat(all.findValuesAsText("isDelete")).containsExactly("0", "1", "0");
    }

    @Test
    void filtersByChinaTimeAndAnswersInEpochMilliseconds() {
        Instant nine = Instant.parse("2026-03-01T01:00:00Z");
        jackyun.put(first.modifiedAt(nine));
        jackyun.put(second.modifiedAt(nine.plusSeconds(1)));
        jackyun.put(third.modifiedAt(nine.plusSeconds(2)));
        String window = "{'pageIndex':0,'pageSize':50,"
                + "'gmtModifiedStart':'2026-03-01 09:00:00','gmtModifiedEnd':'2026-03-01 09:00:02'}";

        assertThat(codes(get(window))).containsExactly("A", "B", "C");

        jackyun.exclusiveWindowEnds();
        assertThat(get(window).findValuesAsText("gmtModified")).containsExactly("1772326801000");
    }

    @Test
    void anEditKeepsTheIdAndMayMoveTheRow() {
        Warehouse edited = jackyun.edit("A", warehouse -> warehouse.recoded("Z").renamed("癸"));
        jackyun.remove("B");

        assertThat(edited.id()).isEqualTo(first.id());
        assertThat(jackyun.warehouses()).containsExactly(edited, third);
        assertThat(codes(page(0, 50))).containsExactly("Z", "C");

        jackyun.orderByModified();
        assertThat(codes(page(0, 50))).containsExactly("C", "Z");
    }

    @Test
    void canSendNullPastTheLastPage() {
        jackyun.nullDataPastLastPage();

        assertThat(page(2, 2).path("code").asInt()).isEqualTo(200);
        assertThat(page(2, 2).at("/result/data").isNull()).isTrue();
    }

    @Test
    void canRepeatTheLastPage() {
        jackyun.repeatLastPage();

        assertThat(codes(page(9, 2))).containsExactly("C");
    }

    @Test
    void canIgnoreThePageIndex() {
        jackyun.ignorePageIndex();

        assertThat(codes(page(1, 2))).containsExactly("A", "B");
    }

    @Test
    void canPageByASmallerSizeThanAsked() {
        jackyun.capPageSize(1);

        assertThat(codes(page(1, 50))).containsExactly("B");
    }

    @Test
    void canWithholdAField() {
        jackyun.withhold("warehouseName");

        JsonNode reply = page(0, 50);
        assertThat(reply.findValues("warehouseName")).isEmpty();
        assertThat(reply.at("/result/noPrivilegeItem/0").asText()).isEqualTo("warehouseName");
    }
}
