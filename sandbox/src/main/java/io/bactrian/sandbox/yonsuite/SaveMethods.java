package io.bactrian.sandbox.yonsuite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;

/** What each save requires. Assumed: the required fields of lines and of an order, and that any reference exists. */
record SaveMethods(BillStore bills) {
    private static final List<String> RETURN_FIELDS = List.of(
            "salesOrgId",
            "transactionTypeId",
            "agentId",
            "settlementOrgId",
            "invoiceAgentId",
            "currency",
            "natCurrency",
            "exchangeRateType",
            "vouchdate",
            "exchRate",
            "taxInclusive",
            "saleReturnSourceType",
            "payMoney",
            "saleReturnDetails");
    private static final List<String> ORDER_FIELDS =
            List.of("outorg", "inorg", "vouchdate", "bustype", "transferApplys");
    private static final List<String> TRANSFER_FIELDS = List.of(
            "outorg", "outaccount", "inorg", "inaccount", "outwarehouse", "vouchdate", "bustype", "bizType", "details");

    ObjectNode salesReturn(ObjectNode sent) {
        Refusal.requireFields(sent, RETURN_FIELDS);
        String source = sent.path("saleReturnSourceType").asText();
        if (!List.of("NONE", "DELIVERYEND", "ORDER").contains(source)) {
            throw Refusal.business("退货类型不正确");
        }
        ObjectNode bill = bills.draft(BillKind.RETURN, sent);
        BigDecimal total = BigDecimal.ZERO;
        for (JsonNode line : bill.path(BillKind.RETURN.lines)) {
            Refusal.requireFields(
                    line,
                    source.equals("NONE") ? List.of("productId") : List.of("productId", "sourceid", "sourceautoid"));
            total = total.add(Refusal.requireNumber(line, "oriSum"));
        }
        if (total.compareTo(Refusal.requireNumber(bill, "payMoney")) != 0) {
            throw Refusal.business("表头金额与表体含税金额合计不一致");
        }
        return bills.save(BillKind.RETURN, bill);
    }

    ObjectNode plain(BillKind kind, ObjectNode sent) {
        Refusal.requireFields(sent, kind == BillKind.ORDER ? ORDER_FIELDS : TRANSFER_FIELDS);
        if (kind != BillKind.ORDER) {
            Refusal.requireFields(
                    sent, kind == BillKind.OUT ? List.of("srcBillType") : List.of("inwarehouse", "breturn"));
        }
        ObjectNode bill = bills.draft(kind, sent);
        bill.path(kind.lines).forEach(line -> Refusal.requireFields(line, List.of("product")));
        return bills.save(kind, bill);
    }

    /** Assumed: a source line may be used beyond its quantity, so nothing but the key stops a second bill. */
    ObjectNode merged(BillKind kind, ObjectNode sent) {
        Refusal.requireFields(sent, List.of("mergeSourceData", "bustype", "details"));
        if (!sent.path("mergeSourceData").asBoolean()) {
            throw Refusal.business("mergeSourceData必须为true");
        }
        ObjectNode bill = bills.draft(kind, sent);
        bill.remove("mergeSourceData");
        for (JsonNode line : bill.path(kind.lines)) {
            Refusal.requireFields(line, List.of("sourceid", "sourceautoid", "makeRuleCode"));
            fillFromSource(kind, bill, (ObjectNode) line);
        }
        Refusal.requireFields(bill, List.of(kind == BillKind.OUT ? "outwarehouse" : "inwarehouse"));
        return bills.save(kind, bill);
    }

    private void fillFromSource(BillKind kind, ObjectNode bill, ObjectNode line) {
        boolean out = kind == BillKind.OUT;
        if (!line.path("makeRuleCode").asText().equals(out ? "st_transferapply" : "storeoutTostorein")) {
            throw Refusal.business("生单规则不存在");
        }
        BillKind sourceKind = out ? BillKind.ORDER : BillKind.OUT;
        ObjectNode source = bills.get(sourceKind, line.path("sourceid").asText());
        if (BillStore.state(source) < (out ? BillStore.AUDITED : BillStore.SUBMITTED)) {
            throw Refusal.business(out ? "来源单据未审核" : "来源单据未提交");
        }
        ObjectNode sourceLine =
                BillStore.line(sourceKind, source, line.path("sourceautoid").asText());
        sourceLine
                .deepCopy()
                .retain("product", "product_cCode", "productsku", "unit", "batchno")
                .forEachEntry(line::putIfAbsent);
        source.deepCopy()
                .retain("outorg", "inorg", "outwarehouse", "inwarehouse")
                .forEachEntry(bill::putIfAbsent);
        bill.putIfAbsent("srcBillNO", source.path("code"));
    }
}
