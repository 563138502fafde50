package io.bactrian.sandbox.kingdee;

import static io.bactrian.sandbox.kingdee.KingdeeSimulator.ACCT_ID;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.PASSWORD;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.USER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.Http;
import io.bactrian.sandbox.wire.Json;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A fresh simulator for each test, and a client that has logged in to it. JSON is written with single quotes. */
abstract class KingdeeFixture {
    static final String STOCK = "BD_STOCK";

    final KingdeeSimulator kingdee = KingdeeSimulator.start();
    final String session = login("ValidateUser", ACCT_ID, USER, PASSWORD, "2052")
            .path("KDSVCSessionId")
            .asText();

    @AfterEach
    void stop() {
        kingdee.close();
    }

    static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    static JsonNode status(JsonNode reply) {
        return reply.requiredAt("/Result/ResponseStatus");
    }

    static void assertSucceeded(JsonNode reply) {
        assertThat(status(reply).path("IsSuccess").asBoolean())
                .as(reply.toString())
                .isTrue();
    }

    static void assertFailed(JsonNode reply, int code, String words) {
        assertThat(status(reply).required("IsSuccess").asBoolean()).isFalse();
        assertThat(status(reply).required("MsgCode").asInt()).isEqualTo(code);
        assertThat(status(reply).at("/Errors/0/Message").asText()).contains(words);
    }

    static List<String> indexes(JsonNode reply, String list) {
        return status(reply).path(list).findValuesAsText("DIndex");
    }

    /** An array of the least models that are valid. */
    static String models(String... numbers) {
        return Arrays.stream(numbers)
                .map(number -> "{'FNumber':'" + number + "','FName':'仓'}")
                .collect(Collectors.joining(",", "[", "]"));
    }

    String url(String serviceAndOperation) {
        return kingdee.url() + "/Kingdee.BOS.WebApi.ServicesStub." + serviceAndOperation + ".common.kdsvc";
    }

    JsonNode login(String operation, String... parameters) {
        ObjectNode body = Json.object();
        List.of(parameters).forEach(body.putArray("parameters")::add);
        return Json.parse(Http.post(url("AuthService." + operation), Map.of(), body.toString())
                .body());
    }

    HttpResponse<String> post(String operation, String body) {
        return Http.post(url("DynamicFormService." + operation), Map.of("kdservice-sessionid", session), body);
    }

    JsonNode query(String form, String keys, String filter, String order) {
        ObjectNode body = Json.object();
        body.putObject("data")
                .put("FormId", form)
                .put("FieldKeys", keys)
                .put("FilterString", filter)
                .put("OrderString", order);
        return Json.parse(post("ExecuteBillQuery", body.toString()).body());
    }

    JsonNode call(String operation, String data) {
        return call(STOCK, operation, data);
    }

    JsonNode call(String form, String operation, String data) {
        String body = json("{'formid':'" + form + "','data':" + data + "}").toString();
        return Json.parse(post(operation, body).body());
    }

    JsonNode saveAll(String... numbers) {
        return call("BatchSave", "{'Model':" + models(numbers) + "}");
    }

    StoredRecord seed(String number, String status) {
        return kingdee.seed(STOCK, "100", number, "仓", status);
    }

    List<String> numbers() {
        return kingdee.records(STOCK).stream().map(StoredRecord::number).toList();
    }

    StoredRecord only() {
        assertThat(kingdee.records(STOCK)).hasSize(1);
        return kingdee.records(STOCK).get(0);
    }
}
