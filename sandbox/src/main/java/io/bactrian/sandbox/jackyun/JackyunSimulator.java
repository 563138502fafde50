package io.bactrian.sandbox.jackyun;

import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.PagingBehaviour.Quirk;
import io.bactrian.sandbox.wire.LoopbackServer;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import io.bactrian.sandbox.wire.Simulator;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Jackyun's open platform on loopback, serving warehouses, SKUs, orders, stock and the import of SKUs. Any method may be called while it serves. */
public final class JackyunSimulator extends Simulator<Integer> {
    public static final String APP_KEY = "10000001";
    public static final String APP_SECRET = "Example-SECRET-Not-Real-0002";

    private static final String PATH = "/open/openapi/do";

    private final GatewayChecks gateway = new GatewayChecks();
    private final Map<Long, Warehouse> warehouses = new TreeMap<>();
    private final PagingBehaviour pages = new PagingBehaviour();
    private final WarehouseQueryHandler warehouseGet = new WarehouseQueryHandler(pages, warehouses.values());
    private final SkuSearch skuSearch = new SkuSearch(pages);
    private final TradeQueryHandler tradeGet = new TradeQueryHandler(pages);
    private final Map<Long, StockQueryHandler.Stock> stocks = new TreeMap<>();
    private final SkuImport skuImport = new SkuImport();
    private final Map<String, ApiMethodHandler> methods = Map.ofEntries(
            Map.entry(WarehouseQueryHandler.METHOD, warehouseGet),
            Map.entry(SkuSearch.METHOD, skuSearch),
            Map.entry(TradeQueryHandler.METHOD, tradeGet),
            Map.entry(StockQueryHandler.METHOD, new StockQueryHandler(pages, stocks.values())),
            Map.entry(SkuImport.METHOD, skuImport));
    private final List<Request> requests = new ArrayList<>();
    private Duration clockOffset = Duration.ZERO;
    private long lastId = 2_391_000_000_000_000_000L;

    private JackyunSimulator() {}

    public static JackyunSimulator start() {
        JackyunSimulator simulator = new JackyunSimulator();
        simulator.server.start(LoopbackServer.only("POST", simulator::handle), simulator::now);
        return simulator;
    }

    /** The vendor's catch-all failure, which comes with HTTP 200. */
    public static Fault unknownError() {
        return new Fault.Body(
                Envelope.failure(ErrorSubCode.UNKNOWN_ERROR, "未知错误").toString());
    }

    /** A failure with a code that no list has. */
    public static Fault unlistedError(String message) {
        return new Fault.Body(Envelope.failure(ErrorSubCode.UNLISTED, message).toString());
    }

    public String url() {
        return server.origin() + PATH;
    }

    /** Adds a warehouse that was last modified a day ago. */
    public synchronized Warehouse add(String code, String name) {
        do {
            lastId++;
        } while (warehouses.containsKey(lastId));
        Warehouse warehouse = new Warehouse(lastId, code, name, false, false, now().minus(Duration.ofDays(1)));
        put(warehouse);
        return warehouse;
    }

    /** Inserts or replaces by id, exactly as given. */
    public synchronized void put(Warehouse warehouse) {
        warehouses.put(warehouse.id(), warehouse);
    }

    /** Inserts or replaces by skuId, exactly as given. */
    public synchronized void put(Goods goods) {
        skuSearch.put(goods);
    }

    /** Inserts or replaces by id, exactly as given. */
    public synchronized void put(Trade trade) {
        tradeGet.put(trade);
    }

    /** Removes an order without trace. */
    public synchronized void removeTrade(long id) {
        tradeGet.remove(id);
    }

    /** Inserts or replaces by quantityId, and marks the row as modified now. */
    public synchronized void putStock(long quantityId, String warehouseCode, String goodsNo, BigDecimal quantity) {
        stocks.put(quantityId, new StockQueryHandler.Stock(quantityId, warehouseCode, goodsNo, quantity, now()));
    }

    /** The fields of each imported SKU, oldest first. The search of SKUs does not list them. */
    public synchronized List<Map<String, String>> importedSkus() {
        return skuImport.skus();
    }

    /** Changes a warehouse as a user would, which marks it as modified now. */
    public synchronized Warehouse edit(String code, UnaryOperator<Warehouse> change) {
        Warehouse before = find(code);
        Warehouse after = change.apply(before).modifiedAt(now());
        warehouses.remove(before.id());
        put(after);
        return after;
    }

    /** Removes a warehouse without trace. */
    public synchronized void remove(String code) {
        warehouses.remove(find(code).id());
    }

    /** Every warehouse, hidden ones too, by id. */
    public synchronized List<Warehouse> warehouses() {
        return List.copyOf(warehouses.values());
    }

    /** Every request in order of arrival, refused and faulted ones too. */
    public synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Faults the next requests for a page; {@code Integer.MAX_VALUE} times is as good as always. Under a cursor, the index is the number of pages that the read has had. An import counts as page 0. */
    public void onPage(int pageIndex, int times, Fault fault) {
        faults.add(pageIndex, 0, times, fault);
    }

    /** Limits the calls of each day in China. Those already admitted today count. */
    public synchronized void dailyQuota(int calls) {
        gateway.dailyQuota(calls);
    }

    public synchronized void unsubscribe() {
        gateway.unsubscribe();
    }

    public synchronized void unsubscribe(String method) {
        gateway.unsubscribe(method);
    }

    /** Refuses a bad signature in these words. */
    public synchronized void wordBadSignatures(String message) {
        gateway.wordBadSignatures(message);
    }

    /** Gives the first page of SKUs for any lastMaxId, once a time is asked for too. */
    public synchronized void ignoreLastIdBesideTimes() {
        pages.enable(Quirk.IGNORE_LAST_ID_BESIDE_TIMES);
    }

    /** Ends each scroll of orders after so many pages, as if there were no more. The total still counts them all. */
    public synchronized void endScrollsAfter(int pagesRead) {
        tradeGet.endScrollsAfter(pagesRead);
    }

    /** Refuses to be asked for archived orders. */
    public synchronized void refuseArchive() {
        pages.enable(Quirk.NO_ARCHIVE);
    }

    /** Refuses a timestamp further than this from the simulator's clock. By default any passes. */
    public synchronized void maxClockSkew(Duration skew) {
        gateway.maxClockSkew(skew);
    }

    /** Sets the simulator's clock, and so its Date header, this far ahead of the host's. */
    public synchronized void clockOffset(Duration offset) {
        clockOffset = offset;
    }

    /** Sends {@code data: null} in place of any empty page. */
    public synchronized void nullDataPastLastPage() {
        pages.enable(Quirk.NULL_WHEN_EMPTY);
    }

    public synchronized void repeatLastPage() {
        pages.enable(Quirk.REPEAT_LAST_PAGE);
    }

    public synchronized void ignorePageIndex() {
        pages.enable(Quirk.IGNORE_PAGE_INDEX);
    }

    /** Silently pages by this size when asked for a larger one. */
    public synchronized void capPageSize(int rows) {
        pages.capSize(rows);
    }

    /** Leaves out warehouses modified exactly at the start or the end of the window. */
    public synchronized void exclusiveWindowEnds() {
        pages.enable(Quirk.EXCLUSIVE_WINDOW_ENDS);
    }

    /** Lists the oldest change first, so that an edit moves a warehouse between pages. The default order is by id. */
    public synchronized void orderByModified() {
        pages.enable(Quirk.ORDER_BY_MODIFIED);
    }

    /** Omits a field from rows and names it in {@code result.noPrivilegeItem}. */
    public synchronized void withhold(String field) {
        pages.withhold(field);
    }

    private Optional<Reply> handle(ReceivedRequest call) throws InterruptedException {
        if (!call.path().equals(PATH)) {
            return Optional.of(Reply.text(404, "Not Found"));
        }
        FormPost post = FormPost.of(call);
        Request request = post.request();
        int page;
        synchronized (this) {
            requests.add(request);
            page = method(post).page(post);
        }
        return faults.serve(page, () -> process(post));
    }

    private synchronized Reply process(FormPost post) {
        try {
            gateway.admit(post, methods.keySet(), now());
            return Reply.json(method(post).answer(post));
        } catch (Refusal refusal) {
            return Reply.json(Envelope.failure(refusal.subCode(), refusal.text()));
        }
    }

    /** The gateway refuses an unknown method, so the fallback only counts its pages. */
    private ApiMethodHandler method(FormPost post) {
        return methods.getOrDefault(post.field("method"), warehouseGet);
    }

    private Warehouse find(String code) {
        return warehouses.values().stream()
                .filter(warehouse -> warehouse.code().equals(code))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No warehouse has the code " + code));
    }

    private synchronized Instant now() {
        return Instant.now().plus(clockOffset).truncatedTo(ChronoUnit.SECONDS);
    }
}
