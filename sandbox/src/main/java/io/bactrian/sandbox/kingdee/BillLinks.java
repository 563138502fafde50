package io.bactrian.sandbox.kingdee;

import io.bactrian.sandbox.wire.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The links between bills' lines. The messages are invented, but for 不符合下推条件 and the one on a downstream bill. */
final class BillLinks {
    private record Rule(String id, String table, Form source, Form target) {}

    /** @param baseQuantity that of the whole line, if the link gives none */
    private record Link(String rule, String table, long billId, long lineId, BigDecimal baseQuantity) {}

    private final Database database;
    private final List<Rule> rules = new ArrayList<>(List.of(
            new Rule(
                    "PUR_PurchaseOrder-STK_InStock",
                    "t_PUR_POOrderEntry",
                    SupplyChainForms.PURCHASE_ORDER,
                    SupplyChainForms.RECEIPT),
            new Rule(
                    "PUR_ReceiveBill-STK_InStock",
                    "T_PUR_ReceiveEntry",
                    SupplyChainForms.RECEIVING_NOTICE,
                    SupplyChainForms.RECEIPT),
            new Rule("SaleOrder-OutStock", "T_SAL_ORDERENTRY", SupplyChainForms.SALE_ORDER, SupplyChainForms.DELIVERY),
            new Rule(
                    "DeliveryNotice-OutStock",
                    "T_SAL_DELIVERYNOTICEENTRY",
                    SupplyChainForms.DELIVERY_NOTICE,
                    SupplyChainForms.DELIVERY),
            new Rule(
                    "OutStock-SalReturnStock",
                    "T_SAL_OUTSTOCKENTRY",
                    SupplyChainForms.DELIVERY,
                    SupplyChainForms.SALES_RETURN),
            new Rule(
                    "PRD_MO2INSTOCK",
                    "T_PRD_MOENTRY",
                    SupplyChainForms.PRODUCTION_ORDER,
                    SupplyChainForms.PRODUCTION_RECEIPT)));

    BillLinks(Database database) {
        this.database = database;
    }

    void renameRule(String standard, String own) {
        rules.replaceAll(rule -> rule.id.equals(standard) ? new Rule(own, rule.table, rule.source, rule.target) : rule);
    }

    static BigDecimal baseQuantity(Form form, Row line) {
        String quantity = form.entry().valueOfAny(line, "FRealQty", "FQty", "FActReceiveQty");
        BigDecimal factor = form.entry().valueOfAny(line, "FUnitID").equals(FixedReferenceData.BOX)
                ? BigDecimal.TEN
                : BigDecimal.ONE;
        return quantity.isEmpty() ? BigDecimal.ZERO : new BigDecimal(quantity).multiply(factor);
    }

    static Row withBaseQuantities(Form form, Row bill) {
        return form.entry()
                .field("FBaseUnitQty")
                .or(() -> form.entry().field("FBaseRealQty"))
                .map(base -> bill.withLines(bill.lines().stream()
                        .map(line -> Row.line(
                                line.id(),
                                line.with(base.key(), baseQuantity(form, line).toPlainString())
                                        .values()))
                        .toList()))
                .orElse(bill);
    }

    private static Stream<Link> links(Form form, Row bill) {
        return form.entry().links().stream()
                .flatMap(field -> bill.lines().stream()
                        .flatMap(line -> Json.parse(line.value(field.key()))
                                .valueStream()
                                .map(link -> {
                                    String prefix = field.key() + "_";
                                    String taken = link.path(prefix
                                                    + ((FieldType.SourceLines) field.type())
                                                            .writeBackFields()
                                                            .get(0))
                                            .asText("");
                                    return new Link(
                                            link.path(prefix + "FRuleId").asText(),
                                            link.path(prefix + "FSTableName").asText(),
                                            link.path(prefix + "FSBillId").asLong(),
                                            link.path(prefix + "FSId").asLong(),
                                            taken.isEmpty() ? baseQuantity(form, line) : new BigDecimal(taken));
                                })));
    }

    private Optional<Rule> ruleFrom(Form source) {
        return rules.stream()
                .filter(rule -> rule.source.id().equals(source.id()))
                .findFirst();
    }

    /** Unaudited bills count too. */
    private Stream<Link> linksTo(Form source, Row bill, Predicate<Row> counted) {
        return ruleFrom(source).stream()
                .flatMap(rule -> database.rows(rule.target)
                        .filter(counted.and(
                                row -> !row.value(Field.CANCEL_STATUS).equals("B")))
                        .flatMap(row -> links(rule.target, row))
                        .filter(link -> link.table.equals(rule.table) && link.billId == bill.id()));
    }

    /** For each line, in base units. */
    List<BigDecimal> open(Form form, Row bill) {
        return open(form, bill, linksTo(form, bill, any -> true).toList());
    }

    private static List<BigDecimal> open(Form form, Row bill, List<Link> links) {
        return bill.lines().stream()
                .map(line -> links.stream()
                        .filter(link -> link.lineId == line.id())
                        .map(Link::baseQuantity)
                        .reduce(baseQuantity(form, line), BigDecimal::subtract))
                .toList();
    }

    /** A bill may take more than its source has, as where 控制交货数量 is off. */
    void check(Form form, Row draft) {
        for (Link link : links(form, draft).toList()) {
            Rule rule = rules.stream()
                    .filter(known -> known.target.id().equals(form.id())
                            && known.id.equals(link.rule)
                            && known.table.equals(link.table))
                    .findFirst()
                    .orElseThrow(() -> new Refusal(MessageCode.VALIDATION, "转换规则" + link.rule + "不存在，或与源单表名不符"));
            if (database.find(rule.source, link.billId)
                    .filter(bill -> bill.status().equals("C")
                            && bill.lines().stream().anyMatch(line -> line.id() == link.lineId))
                    .isEmpty()) {
                throw new Refusal(MessageCode.VALIDATION, "不符合下推条件");
            }
        }
    }

    void refuseIfFollowed(Form form, Row bill) {
        if (linksTo(form, bill, any -> true).findAny().isPresent()) {
            throw new Refusal(
                    MessageCode.VALIDATION,
                    "单据" + bill.number() + "已经存在关联的下游单据"
                            + ruleFrom(form).orElseThrow().target.caption());
        }
    }

    /** After an audit or an un-audit: an order closes when audited bills have taken all of it. */
    void closeSources(Form form, Row bill) {
        for (Rule rule : rules) {
            links(form, bill)
                    .filter(link -> link.table.equals(rule.table)
                            && rule.source.field(Field.CLOSE_STATUS).isPresent())
                    .map(Link::billId)
                    .distinct()
                    .flatMap(id -> database.find(rule.source, id).stream())
                    .toList()
                    .forEach(source -> {
                        boolean taken = open(
                                        rule.source,
                                        source,
                                        linksTo(
                                                        rule.source,
                                                        source,
                                                        row -> row.status().equals("C"))
                                                .toList())
                                .stream()
                                .allMatch(left -> left.signum() <= 0);
                        database.write(rule.source, source.with(Field.CLOSE_STATUS, taken ? "B" : "A"));
                    });
        }
    }
}
