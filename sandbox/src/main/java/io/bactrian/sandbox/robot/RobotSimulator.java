package io.bactrian.sandbox.robot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.wire.LoopbackServer;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import io.bactrian.sandbox.wire.Simulator;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A chat group's robot on loopback. DingTalk and Feishu have signing turned on. Any method may be called while it
 * serves.
 */
public final class RobotSimulator extends Simulator<RobotProtocol> {
    public static final String SECRET = "SECexample-not-real";
    public static final String TOKEN = "example-token-0123456789abcdef";

    /** Whose robot it is. */
    public enum Kind {
        DINGTALK,
        WECOM,
        FEISHU
    }

    private final List<String> messages = new ArrayList<>();
    private final RobotProtocol vendor;
    private final InstantSource clock;

    private RobotSimulator(Kind kind, InstantSource clock) {
        this.vendor = switch (kind) {
            case DINGTALK -> new DingTalkProtocol();
            case WECOM -> new WeComProtocol();
            case FEISHU -> new FeishuProtocol();
        };
        this.clock = clock;
    }

    public static RobotSimulator start(Kind kind) {
        return start(kind, InstantSource.system());
    }

    static RobotSimulator start(Kind kind, InstantSource clock) {
        RobotSimulator simulator = new RobotSimulator(kind, clock);
        simulator.server.start(LoopbackServer.only("POST", simulator::handle), clock);
        return simulator;
    }

    /** The whole webhook address, with {@link #TOKEN} in it. */
    public String url() {
        return server.origin() + vendor.target();
    }

    /** The texts accepted, in order. */
    public synchronized List<String> messages() {
        return List.copyOf(messages);
    }

    /** Every POST to the webhook, refused and faulted ones too. */
    public synchronized int calls() {
        return faults.served().size();
    }

    /** Lets so many calls pass, then faults the next ones. */
    public void on(int skip, int times, Fault fault) {
        faults.add(vendor, skip, times, fault);
    }

    /** This vendor's reply to a sender that is too fast. */
    public Fault throttled() {
        return new Fault.Body(vendor.throttled().toString());
    }

    /** Another such reply, with another code, and for some another status. */
    public Fault throttledOtherwise() {
        Reply reply = vendor.throttledOtherwise();
        return new Fault.Body(reply.status(), new String(reply.bytes(), UTF_8));
    }

    private Optional<Reply> handle(ReceivedRequest call) throws InterruptedException {
        if (!vendor.serves(call.path())) {
            return Optional.of(Reply.text(404, "Not Found"));
        }
        return faults.serve(vendor, () -> Reply.json(process(call)));
    }

    private synchronized JsonNode process(ReceivedRequest call) {
        Instant now = clock.instant();
        try {
            String text = vendor.read(call, now);
            if (!vendor.admits(now)) {
                return vendor.throttled();
            }
            messages.add(text);
            return vendor.accepted();
        } catch (Refusal refusal) {
            return refusal.body(vendor);
        }
    }
}
