package io.bactrian.sandbox.jushuitan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.wire.ApiRefusal;
import io.bactrian.sandbox.wire.ApiSimulator;
import io.bactrian.sandbox.wire.BeijingTime;
import io.bactrian.sandbox.wire.Digests;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.Parameters;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import io.bactrian.sandbox.wire.SlidingWindowRateLimit;
import io.bactrian.sandbox.wire.UrlEncodedForm;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Jushuitan's open platform on loopback. A call is named by its path. Messages of refusals are invented. */
public final class JushuitanSimulator extends ApiSimulator {
    public static final String APP_KEY = "example-app-key-0301";
    public static final String APP_SECRET = "Example-Secret-Not-Real-0301";

    private static final String IN_OUT_UPLOAD = "/open/jushuitan/otherinout/upload";
    private static final String IN_OUT_QUERY = "/open/other/inout/query";
    private static final String TOO_FAST = "调用太频繁，请稍后再试";

    private final Tokens tokens = new Tokens();
    private final RowVersions versions = new RowVersions();
    private final SlidingWindowRateLimit second = new SlidingWindowRateLimit(5, Duration.ofSeconds(1));
    private final SlidingWindowRateLimit minute = new SlidingWindowRateLimit(100, Duration.ofMinutes(1));
    private boolean rateLimited = true;
    private boolean refusesRepeats;

    private JushuitanSimulator() {}

    public static JushuitanSimulator start() {
        JushuitanSimulator simulator = new JushuitanSimulator();
        simulator.listen();
        return simulator;
    }

    @Override
    public String url() {
        return server.origin();
    }

    @Override
    public Fault throttle() {
        return new Fault.Body(envelope(RefusalCodes.TOO_MANY_A_SECOND, TOO_FAST).toString());
    }

    @Override
    public Fault internalError() {
        return new Fault.Body(envelope(RefusalCodes.INTERNAL_ERROR, "内部处理异常").toString());
    }

    /** Gives the row a new {@code ts}. */
    @Override
    public synchronized void put(String call, String id, String json) {
        super.put(call, id, versions.stamp(call, json));
    }

    /** Tokens as a person copies them from the console. */
    public synchronized Grant grantByHand() {
        return tokens.issue(now());
    }

    /** The refresh token dies too: an expired grant cannot be refreshed. */
    @Override
    public synchronized void expireTokens() {
        tokens.expire();
    }

    /** As for a service provider's application. */
    public synchronized void refuseInitTokens() {
        tokens.refuseInit();
    }

    public synchronized void noRateLimits() {
        rateLimited = false;
    }

    /** Refuses an {@code external_id} that is in use. The vendor does not say; by default it makes a second document. */
    public synchronized void refuseRepeats() {
        refusesRepeats = true;
    }

    @Override
    protected String nameOf(ReceivedRequest call) {
        return call.path();
    }

    @Override
    protected Reply answer(ReceivedRequest call) {
        if (!call.method().equals("POST")) {
            return Reply.allowOnly("POST");
        }
        try {
            Parameters form = admit(UrlEncodedForm.ofBody(call));
            JsonNode data = switch (call.path()) {
                case "/openWeb/auth/getInitToken" -> tokens.init(form, now());
                case "/openWeb/auth/refreshToken" -> tokens.refresh(form, now());
                default -> serve(call.path(), authorize(form));
            };
            return Reply.json(envelope(0, "执行成功").set("data", data));
        } catch (ApiRefusal refusal) {
            return Reply.json(envelope(refusal.code(), refusal.text()));
        }
    }

    private Parameters admit(Map<String, String> fields) {
        Parameters form = Parameters.of(fields, RefusalCodes.BAD_SYSTEM_FIELD);
        form.expect("app_key", APP_KEY);
        form.expect("charset", "utf-8");
        form.refusingWith(RefusalCodes.BAD_SIGN).expect("sign", sign(fields));
        form.checkSeconds("timestamp", 0, now(), Duration.ofMinutes(10));
        return form;
    }

    static String sign(Map<String, String> fields) {
        Map<String, String> signed = new HashMap<>(fields);
        signed.remove("sign");
        signed.values().removeIf(String::isEmpty);
        return Digests.hash("MD5", APP_SECRET + Digests.joinSorted(signed));
    }

    /** Gives the call's own parameters. Assumed: all paths share the limits, and token calls do not count. */
    private Parameters authorize(Parameters form) {
        Instant now = now();
        form.expect("version", "2");
        tokens.check(form.text("access_token"), now);
        if (rateLimited) {
            ApiRefusal.unless(!second.full(now), RefusalCodes.TOO_MANY_A_SECOND, TOO_FAST);
            ApiRefusal.unless(minute.admits(now) && second.admits(now), RefusalCodes.TOO_MANY_A_MINUTE, "调用频次超过限制");
        }
        return form.refusingWith(RefusalCodes.BUSINESS_REFUSAL).jsonObject("biz");
    }

    private JsonNode serve(String path, Parameters biz) {
        Stream<ObjectNode> rows = rows(path).values().stream();
        SkuUploads skus = new SkuUploads(documents(path), this::hasRefusedValue);
        return switch (path) {
            case "/open/orders/out/simple/query" -> ReadMethods.shipments(biz, rows);
            case "/open/refund/single/query" -> ReadMethods.refunds(biz, rows);
            case "/open/inventory/query" -> ReadMethods.inventory(biz, rows);
            case IN_OUT_QUERY -> ReadMethods.otherInOut(biz, rows);
            case IN_OUT_UPLOAD ->
                Json.object().set("data", uploadInOut(biz).deepCopy().retain("io_id"));
            case "/open/jushuitan/itemsku/upload" -> skus.upload(biz);
            case "/open/webapi/itemapi/itemsku/itemskubatchupload" -> skus.batchUpload(biz);
            default -> throw new ApiRefusal(RefusalCodes.NO_PERMISSION, "没有此接口的权限");
        };
    }

    private ObjectNode uploadInOut(Parameters biz) {
        checkInOut(biz);
        List<ObjectNode> documents = documents(IN_OUT_UPLOAD);
        biz.check(!refusesRepeats || documents.stream().noneMatch(biz.sameAs("external_id")), "外部单号已存在");
        int id = 7_000_001 + documents.size();
        ObjectNode document = ((ObjectNode) biz.values()).put("io_id", id);
        documents.add(document);
        ObjectNode row = Json.object()
                .put("io_id", id)
                .put("so_id", biz.text("external_id"))
                .put("status", document.path("is_confirm").asBoolean() ? "Confirmed" : "WaitConfirm")
                .put("modified", BeijingTime.format(now()));
        put(IN_OUT_QUERY, "created-" + id, row.toString());
        return document;
    }

    private void checkInOut(Parameters biz) {
        biz.require("external_id");
        biz.check(biz.text("type").matches("in|out"), "type应为in或out");
        biz.check(biz.values().path("is_confirm").isBoolean(), "is_confirm应为布尔值");
        biz.check(!biz.values().has("remark") || biz.has("remark"), "remark不能为空");
        biz.check(!biz.has("warehouse") || biz.text("warehouse").matches("[1-4]"), "warehouse应为1至4");
        for (ObjectNode item : biz.objects(biz.values().path("items"), 1000)) {
            Parameters line = new Parameters(item, biz.code());
            line.require("sku_id");
            line.number("qty", 1, Integer.MAX_VALUE);
        }
        biz.check(!hasRefusedValue(biz.values()), "商品编码不存在");
    }

    private static ObjectNode envelope(int code, String message) {
        return Json.object().put("code", code).put("msg", message);
    }
}
