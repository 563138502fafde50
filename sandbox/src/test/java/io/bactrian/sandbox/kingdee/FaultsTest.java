package io.bactrian.sandbox.kingdee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120) // Only to turn a hang into a failure.
class FaultsTest extends KingdeeFixture {
    private static final Duration FOR_GOOD = Duration.ofDays(1);

    @Test
    void skipsThenFaultsThenRecoversAndLogsEveryCall() {
        kingdee.on("BatchSave", 1, 1, KingdeeSimulator.refusal(14, "调用过于频繁"));

        assertSucceeded(saveAll("A"));
        assertFailed(saveAll("B"), 14, "调用过于频繁");
        assertSucceeded(saveAll("C"));
        assertThat(numbers()).containsExactly("A", "C");
        assertThat(kingdee.calls()).containsExactly("ValidateUser", "BatchSave", "BatchSave", "BatchSave");
    }

    @Test
    void aRefusedQueryLooksLikeARow() {
        kingdee.on("ExecuteBillQuery", 0, 1, KingdeeSimulator.refusal(2, "无权限"));

        assertFailed(call("ExecuteBillQuery", "{}").at("/0/0"), 2, "无权限");
    }

    @Test
    void cannedRepliesComeInTheOrderGiven() {
        kingdee.on("Save", 0, 1, new Fault.HttpStatus(429, Map.of("Retry-After", "3")));
        kingdee.on("Save", 0, 1, new Fault.Body("<html>"));

        HttpResponse<String> first = post("Save", "{}");
        assertThat(first.statusCode()).isEqualTo(429);
        assertThat(first.headers().firstValue("Retry-After")).contains("3");
        assertThat(post("Save", "{}").body()).isEqualTo("<html>");
    }

    @Test
    void aDroppedReplyLandsAndADroppedRequestDoesNot() {
        kingdee.on("BatchSave", 0, 1, new Fault.DropReply());
        kingdee.on("BatchSave", 1, 1, new Fault.DropRequest());

        assertThatThrownBy(() -> saveAll("A")).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> saveAll("B")).isInstanceOf(UncheckedIOException.class);
        assertThat(numbers()).containsExactly("A");
    }

    @Test
    void aLateReplyFollowsAWriteThatHasLanded() throws InterruptedException {
        kingdee.on("BatchSave", 0, 1, new Fault.LateReply(FOR_GOOD));

        CompletableFuture<JsonNode> reply = CompletableFuture.supplyAsync(() -> saveAll("A"));

        await(() -> numbers().contains("A"));
        assertThat(reply).isNotDone();
    }

    @Test
    void aHeldWriteBlocksNoOtherCall() throws IOException, InterruptedException {
        kingdee.on("BatchSave", 0, 1, new Fault.LandLate(FOR_GOOD));

        saveAndHangUp("A");
        await(() -> kingdee.calls().contains("BatchSave"));

        assertSucceeded(call("Save", "{'Model':{'FNumber':'B','FName':'仓'}}"));
        assertThat(numbers()).containsExactly("B");
    }

    @Test
    void aHeldWriteLandsAfterItsClientHasGone() throws IOException, InterruptedException {
        kingdee.on("BatchSave", 0, 1, new Fault.LandLate(Duration.ofMillis(100)));

        saveAndHangUp("A");

        await(() -> !numbers().isEmpty());
        assertThat(numbers()).containsExactly("A");
    }

    @Test
    void actionsRunAroundTheCallAndOutsideTheLock() {
        List<List<String>> seen = new CopyOnWriteArrayList<>();
        Runnable lookFromAnotherThread =
                () -> seen.add(CompletableFuture.supplyAsync(this::numbers).join());
        kingdee.on("BatchSave", 0, 1, new Fault.Before(lookFromAnotherThread));
        kingdee.on("BatchSave", 1, 1, new Fault.After(lookFromAnotherThread));

        saveAll("A");
        saveAll("B");

        assertThat(seen).containsExactly(List.of(), List.of("A", "B"));
    }

    @Test
    void aLockHoldsOneRecordInOneOperationForAWhile() {
        kingdee.lock("BatchSave", "B", 1, 0);
        kingdee.lock("Submit", "A", 1, 13);

        assertFailed(saveAll("A", "B"), 0, "冲突，请稍候再使用");
        assertSucceeded(saveAll("B"));
        assertFailed(call("Submit", "{'Numbers':['A','B']}"), 13, "冲突，请稍候再使用");
        assertThat(kingdee.records(STOCK)).extracting(StoredRecord::status).containsExactly("A", "B");
    }

    @Test
    void aRejectionLastsUntilAllowed() {
        kingdee.reject("BatchSave", "B", "不合规");

        assertFailed(saveAll("A", "B"), 11, "不合规");
        kingdee.clearFaults();
        assertFailed(saveAll("B"), 11, "不合规");
        kingdee.allow("B");
        assertSucceeded(saveAll("B"));
        assertThat(numbers()).containsExactly("A", "B");
    }

    @Test
    void oneRecordCanSinkItsWholeBatch() {
        kingdee.throwOn("B");

        JsonNode reply = saveAll("A", "B");

        assertFailed(reply, 4, "");
        assertThat(indexes(reply, "Errors")).containsExactly("0");
        assertThat(numbers()).isEmpty();

        kingdee.clearFaults();
        assertSucceeded(saveAll("A", "B"));
    }

    /** By socket, since an HTTP client that gives up may do so before it has sent anything. */
    private void saveAndHangUp(String number) throws IOException {
        URI target = URI.create(url("DynamicFormService.BatchSave"));
        byte[] body = json("{'formid':'BD_STOCK','data':{'Model':" + models(number) + "}}")
                .toString()
                .getBytes(StandardCharsets.UTF_8);
        String head = "POST " + target.getPath() + " HTTP/1.1\r\nkdservice-sessionid: " + session
                + "\r\nContent-Length: " + body.length + "\r\n\r\n";
        try (Socket socket = new Socket(target.getHost(), target.getPort())) {
            socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));
            socket.getOutputStream().write(body);
        }
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }
}
