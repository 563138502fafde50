package io.bactrian.e2e.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.ApiProject;
import io.bactrian.e2e.App;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.jackyun.Trade;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.sandbox.kingdee.StoredRecord;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The example project between the two simulators, with a shop's goods and orders. Kingdee accepts duplicates. */
public abstract class ShopProject extends ApiProject {
    protected static final String ORDER = "SAL_SaleOrder";
    static final String DELIVERY = "SAL_OUTSTOCK";

    /** Three days ago, so that its days are over. */
    protected static final ZonedDateTime FIRST_DAY =
            LocalDate.now(ZoneId.of("Asia/Shanghai")).minusDays(3).atStartOfDay(ZoneId.of("Asia/Shanghai"));

    final JackyunSimulator jackyun = JackyunSimulator.start();
    protected final KingdeeSimulator kingdee = KingdeeSimulator.start();
    final Map<String, Trade> trades = new LinkedHashMap<>();

    @BeforeEach
    void writeProject() throws IOException {
        kingdee.acceptDuplicateNumbers();
        connect(
                "",
                "jackyun: { type: jackyun, url: '%s', appKey: '%s', appSecret: '%s' }"
                        .formatted(jackyun.url(), JackyunSimulator.APP_KEY, JackyunSimulator.APP_SECRET),
                "kingdee: { type: kingdee, url: '%s', acctId: '%s', user: '%s', appId: '%s', appSecret: '%s', settle: 300ms }"
                        .formatted(
                                kingdee.url(),
                                KingdeeSimulator.ACCT_ID,
                                KingdeeSimulator.USER,
                                KingdeeSimulator.APP_ID,
                                KingdeeSimulator.APP_SECRET));
        for (String name : List.of("warehouses", "goods", "shops", "orders", "shipments", "materials")) {
            String file = "scenarios/" + name + ".yaml";
            app.write(
                    file,
                    Files.readString(App.CHECKOUT.resolve("examples").resolve(file))
                            .replace(
                                    "2026-01-01",
                                    FIRST_DAY.toLocalDate().minusDays(15).toString()));
        }
    }

    @AfterEach
    void stopSimulators() {
        jackyun.close();
        kingdee.close();
    }

    /** Materials G1 and on, shops S0 to S2 and warehouses W0 and W1. */
    protected void seed(int materials) {
        IntStream.rangeClosed(1, materials)
                .forEach(number -> kingdee.seed("BD_MATERIAL", "I0111", "G" + number, "商品", "C"));
        IntStream.range(0, 3).forEach(number -> kingdee.seed("BD_Customer", "I0111", "S" + number, "店", "C"));
        IntStream.range(0, 2).forEach(number -> kingdee.seed("BD_STOCK", "I0111", "W" + number, "仓", "C"));
    }

    protected static Trade.Line line(int goods, int count, String amount) {
        return new Trade.Line(goods, "G" + goods, BigDecimal.valueOf(count), BigDecimal.TEN, new BigDecimal(amount));
    }

    protected void order(int number, Trade.Line... lines) {
        order(number, FIRST_DAY.plusHours(9), List.of(lines));
    }

    void order(int number, ZonedDateTime shipped, List<Trade.Line> lines) {
        put(new Trade(
                2_307_000_000_000_000_000L + number,
                "JY" + number,
                6000,
                "S" + number % 3,
                "店" + number % 3,
                "W" + number % 2,
                shipped.toInstant(),
                shipped.toInstant(),
                lines));
    }

    /** Orders of up to five lines, over two days. */
    void randomOrders(int count, int materials) {
        Random random = new Random(count);
        for (int number = 1; number <= count; number++) {
            order(
                    number,
                    FIRST_DAY.plusSeconds(random.nextInt(2 * 86_400)),
                    IntStream.range(0, 1 + random.nextInt(5))
                            .mapToObj(any -> line(
                                    1 + random.nextInt(materials),
                                    1 + random.nextInt(7),
                                    BigDecimal.valueOf(random.nextInt(99_999), 2)
                                            .toString()))
                            .toList());
        }
    }

    protected void change(String number, int status, Trade.Line... lines) {
        Trade old = trades.get(number);
        put(new Trade(
                old.id(),
                number,
                status,
                old.shopcode(),
                old.shopName(),
                old.warehouseCode(),
                old.consigned(),
                Instant.now().minusSeconds(2),
                lines.length == 0 ? old.lines() : List.of(lines)));
    }

    void mark(String number, int type, Trade.Trait... traits) {
        put(trades.get(number).as(type, traits));
    }

    /** As it was in the released version's examples. */
    void useReleased(String scenario) throws IOException {
        try (InputStream file = ShopProject.class.getResourceAsStream("/released/" + scenario + ".yaml")) {
            app.write(
                    "scenarios/" + scenario + ".yaml",
                    new String(file.readAllBytes(), UTF_8)
                            .replace("2026-01-01", FIRST_DAY.toLocalDate().toString()));
        }
    }

    private void put(Trade trade) {
        trades.put(trade.tradeNo(), trade);
        jackyun.put(trade);
    }

    protected String sync(String scenario, String... options) throws IOException {
        return summary(command(Stream.concat(Stream.of("run", scenario, "--json"), Stream.of(options))
                .toArray(String[]::new)));
    }

    /** Up to tomorrow, since a window ends on a whole second and the materials have only just been made. */
    String syncMaterials() throws IOException {
        return sync("materials", "--to", FIRST_DAY.plusDays(5).toLocalDate().toString());
    }

    protected void targetOf(String scenario, String line) throws IOException {
        app.edit("scenarios/" + scenario + ".yaml", "\ntarget:\n", "\ntarget:\n  " + line + "\n");
    }

    /** Each line's values of these fields. */
    List<String> lines(String form, String number, String... fields) {
        return kingdee.lines(form, number).stream()
                .map(line -> Stream.of(fields)
                        .map(line::get)
                        .map(value -> value.replaceFirst("(\\.\\d*?)0+$", "$1").replaceFirst("\\.$", ""))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    protected List<String> bills(String form) {
        return kingdee.records(form).stream()
                .map(bill -> bill.number() + " " + bill.status())
                .toList();
    }

    /** In cents, by what the simulator of Jackyun was given. */
    Map<String, Long> sold(BiFunction<Trade, Trade.Line, String> by) {
        Map<String, Long> cents = new HashMap<>();
        trades.values().stream()
                .filter(trade -> trade.status() == 6000 && trade.type() != Trade.RETURN)
                .forEach(trade -> trade.lines()
                        .forEach(line -> cents.merge(
                                by.apply(trade, line),
                                line.amount().movePointRight(2).longValueExact(),
                                Long::sum)));
        return cents;
    }

    /** In cents, by what the simulator of Kingdee holds. */
    Map<String, Long> booked(String form, BiFunction<StoredRecord, Map<String, String>, String> by) {
        Map<String, Long> cents = new HashMap<>();
        kingdee.records(form)
                .forEach(bill -> kingdee.lines(form, bill.number())
                        .forEach(line -> cents.merge(
                                by.apply(bill, line),
                                new BigDecimal(line.get("FAllAmount"))
                                        .movePointRight(2)
                                        .longValueExact(),
                                Long::sum)));
        return cents;
    }

    void assertDeliveriesAgree() {
        assertThat(kingdee.records(DELIVERY)).extracting(StoredRecord::number).doesNotHaveDuplicates();
        assertThat(booked(
                        DELIVERY,
                        (bill, line) -> bill.fields().get("FDate").substring(0, 10)
                                + bill.fields().get("FCustomerID")
                                + line.get("FStockID")
                                + line.get("FMaterialID")))
                .isEqualTo(sold((trade, line) -> LocalDate.ofInstant(trade.consigned(), FIRST_DAY.getZone())
                        + trade.shopcode()
                        + trade.warehouseCode()
                        + line.goodsNo()));
    }
}
