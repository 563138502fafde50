package io.bactrian.sandbox.yonsuite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.wire.ApiSimulator;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.QueryParameters;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Yonyou YonSuite's open API on loopback: sales returns and transfers. A call's name is its path without the gateway's
 * or the token service's prefix. {@code written(SALES_RETURN)} and the like give the bills.
 */
public final class YonSuiteSimulator extends ApiSimulator {
    public static final String TENANT_ID = "example0tenant";
    public static final String APP_KEY = "ffeeddccbbaa99887766554433221100";
    public static final String APP_SECRET = "fedcba9876543210fedcba9876543210fedcba98";

    public static final String SALES_RETURN = "/yonbip/sd/vouchersalereturn";
    public static final String TRANSFER_ORDER = "/yonbip/scm/transferapply";
    public static final String TRANSFER_OUT = "/yonbip/scm/storeout";
    public static final String TRANSFER_IN = "/yonbip/scm/storein";

    private static final String GATEWAY = "/iuap-api-gateway";
    private static final String AUTH = "/iuap-api-auth";

    private final Tokens tokens = new Tokens();
    private final ResubmitKeys keys = new ResubmitKeys();
    private final BillStore bills = new BillStore(this::documents, this::hasRefusedValue, this::now);
    private final BillList lists = new BillList();
    private final Map<String, Route> routes = new HashMap<>();
    private int timeOuts;

    private record Route(String method, Function<ReceivedRequest, ObjectNode> handler) {}

    private YonSuiteSimulator() {}

    public static YonSuiteSimulator start() {
        YonSuiteSimulator simulator = new YonSuiteSimulator();
        simulator.addRoutes();
        simulator.listen();
        return simulator;
    }

    /** The discovery host. */
    @Override
    public String url() {
        return server.origin();
    }

    /** Assumed to come inside HTTP 200, as the gateway's token errors do. */
    @Override
    public Fault throttle() {
        return fault(310046, "API调用频率超过限制");
    }

    @Override
    public Fault internalError() {
        return fault(310071, "后端服务调用失败");
    }

    @Override
    public synchronized void expireTokens() {
        tokens.expireAll();
    }

    /** The next saves that store a bill answer 310504 all the same. */
    public synchronized void timeOutAfterSaving(int times) {
        timeOuts = times;
    }

    /** Requires a code that is not in use. By default a sent code is ignored. */
    public synchronized void numberManually() {
        bills.numberManually();
    }

    /** Answers an old key with 10004, as some of the vendor's pages have it. */
    public synchronized void useShortRepeatCode() {
        keys.useShortRepeatCode();
    }

    /** Sets the most rows on a page. The default is 500. */
    public synchronized void pageCap(int rows) {
        lists.pageCap(rows);
    }

    /** Adds an audited order of today, with a quantity of 10 on each line. Its finished quantities stay 0. */
    public synchronized ObjectNode addTransferOrder(String code, String... productCodes) {
        long base = 1_900_000_000_000_000_000L;
        ObjectNode order =
                Json.object().put("code", code).put("outorg", base + 1).put("inorg", base + 2);
        order.put("outwarehouse", base + 3).put("inwarehouse", base + 4);
        ArrayNode lines = order.putArray(BillKind.ORDER.lines);
        for (String productCode : productCodes) {
            long product = base + Integer.toUnsignedLong(productCode.hashCode());
            ObjectNode line = lines.addObject().put("product", product).put("product_cCode", productCode);
            line.put("productsku", product).put("unit", base + 5);
            line.put("qty", 10).put("finishoutqty", 0).put("finishinqty", 0);
        }
        return bills.store(BillKind.ORDER, order, BillStore.AUDITED);
    }

    @Override
    protected String nameOf(ReceivedRequest call) {
        return call.path().replaceFirst("^(" + GATEWAY + "|" + AUTH + ")", "");
    }

    @Override
    protected Reply answer(ReceivedRequest call) {
        Route route = routes.get(call.path());
        if (route == null) {
            return Reply.json(404, new Refusal(310404, "API不存在").body());
        }
        try {
            if (!route.method().equals(call.method())) {
                throw new Refusal(310405, "请求方法不支持");
            }
            if (call.path().startsWith(GATEWAY)) {
                tokens.check(call, now());
            }
            int saves = bills.saves();
            ObjectNode reply = route.handler().apply(call);
            if (bills.saves() > saves && timeOuts > 0) {
                timeOuts--;
                throw new Refusal(310504, "请求超时");
            }
            return Reply.json(reply);
        } catch (Refusal refusal) {
            return Reply.json(refusal.body());
        }
    }

    private void addRoutes() {
        routes.put("/open-auth/dataCenter/getGatewayAddress", new Route("GET", this::addresses));
        Route token = new Route("GET", call -> granted(tokens.issue(call, now())));
        routes.put(AUTH + "/open-auth/selfAppAuth/base/v1/getAccessToken", token);
        routes.put(AUTH + "/open-auth/selfAppAuth/getAccessToken", token);
        for (BillKind kind : BillKind.values()) {
            routes.put(GATEWAY + kind.folder + "/detail", new Route("GET", call -> detail(kind, call)));
            post(kind.folder + "/list", body -> success(lists.page(kind, listed(kind), body)));
        }
        SaveMethods saves = new SaveMethods(bills);
        Lifecycle lifecycle = new Lifecycle(bills);
        keyed(SALES_RETURN + "/singleSave", saves::salesReturn);
        post(SALES_RETURN + "/audit", body -> success(lifecycle.audit(BillKind.RETURN, data(body))));
        keyed(TRANSFER_OUT + "/mergeSourceData/save", data -> saves.merged(BillKind.OUT, data));
        keyed(TRANSFER_IN + "/mergeSourceData/save", data -> saves.merged(BillKind.IN, data));
        for (BillKind kind : List.of(BillKind.ORDER, BillKind.OUT, BillKind.IN)) {
            post(
                    kind.folder + "/save",
                    body -> success(Lifecycle.batch(
                            Json.array().add(data(body)), item -> saves.plain(kind, (ObjectNode) item))));
            batch(kind.folder + "/batchsubmit", item -> lifecycle.submit(kind, item));
            batch(kind.folder + "/batchaudit", item -> lifecycle.audit(kind, item));
            batch(kind.folder + "/batchunaudit", item -> lifecycle.unaudit(kind, item));
            batch(kind.folder + "/batchdelete", item -> lifecycle.delete(kind, item));
        }
    }

    private void post(String path, Function<JsonNode, ObjectNode> handler) {
        routes.put(GATEWAY + path, new Route("POST", call -> {
            JsonNode body = Json.parse(call.body());
            if (!call.mediaType().equals("application/json") || !body.isObject()) {
                throw new Refusal(310002, "请求体不是合法的JSON");
            }
            return handler.apply(body);
        }));
    }

    private void keyed(String path, Function<ObjectNode, ObjectNode> save) {
        post(
                path,
                body -> keys.once(path, data(body), now(), () -> {
                    // Success is a number here and text elsewhere, as the vendor mixes them.
                    return success(save.apply(data(body))).put("code", 200);
                }));
    }

    private void batch(String path, Function<JsonNode, ObjectNode> action) {
        post(path, body -> success(Lifecycle.batch(body.path("data"), action)));
    }

    private Stream<ObjectNode> listed(BillKind kind) {
        return Stream.concat(rows(kind.folder + "/list").values().stream(), bills.all(kind).stream());
    }

    private ObjectNode addresses(ReceivedRequest call) {
        if (!QueryParameters.value(call, "tenantId").equals(TENANT_ID)) {
            throw new Refusal(500, "根据租户id获取网关地址出现异常");
        }
        return granted(Json.object().put("gatewayUrl", url() + GATEWAY).put("tokenUrl", url() + AUTH));
    }

    private ObjectNode detail(BillKind kind, ReceivedRequest call) {
        String id = QueryParameters.value(call, "id");
        ObjectNode bill = bills.find(kind, id).orElseThrow(() -> new Refusal(1002, "数据不存在"));
        // The id is text here and a number elsewhere, as the vendor mixes them.
        return success(bill.deepCopy().put("id", id));
    }

    private static ObjectNode data(JsonNode body) {
        Refusal.requireFields(body, List.of("data"));
        if (body.path("data") instanceof ObjectNode data) {
            return data;
        }
        throw Refusal.wrongType("data");
    }

    private static ObjectNode success(JsonNode data) {
        return Json.object().put("code", "200").put("message", "操作成功").set("data", data);
    }

    private static ObjectNode granted(JsonNode data) {
        return Json.object().put("code", "00000").put("message", "成功！").set("data", data);
    }

    private static Fault fault(int code, String message) {
        return new Fault.Body(new Refusal(code, message).body().toString());
    }
}
