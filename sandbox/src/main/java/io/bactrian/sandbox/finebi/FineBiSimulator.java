package io.bactrian.sandbox.finebi;

import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.wire.QueryParameters;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import io.bactrian.sandbox.wire.Simulator;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * FineBI's sign-on and update trigger on loopback. It follows the vendor's help pages, not a live server. Any method
 * may be called while it serves.
 */
public final class FineBiSimulator extends Simulator<String> {
    public static final String USER = "数据 sync+bi@example.com";
    public static final String PASSWORD = "p&ss =w+rd%#密";

    private static final String BASE = "/webroot/decision";
    private static final String LOGIN = "login";
    private static final String UPDATE = "update";

    /** An accepted trigger. With no table it is for the whole folder. */
    public record Update(String id, String folder, Optional<String> table, boolean full) {}

    /** How a dead token is refused. The codes come inside HTTP 200; the other two ways are assumed. */
    public enum Expiry {
        CODE_21300001,
        CODE_21300014,
        CODE_21300007,
        HTTP_401,
        REDIRECT
    }

    private final TableUpdateQueue updates = new TableUpdateQueue();
    private final Tokens tokens;
    private final SignOn signOn;
    private int version = 6;

    private FineBiSimulator(InstantSource clock) {
        tokens = new Tokens(clock);
        signOn = new SignOn(tokens);
    }

    public static FineBiSimulator start() {
        return start(InstantSource.system());
    }

    static FineBiSimulator start(InstantSource clock) {
        FineBiSimulator simulator = new FineBiSimulator(clock);
        simulator.server.start(simulator::handle, clock);
        return simulator;
    }

    /** The base of every path, ending in /webroot/decision. */
    public String url() {
        return server.origin() + BASE;
    }

    /** 5 and 6, the default, read the token only from the query; 7 only as a Bearer. */
    public synchronized void version(int major) {
        if (major < 5 || major > 7) {
            throw new IllegalArgumentException("The version must be 5, 6 or 7, not " + major);
        }
        version = major;
    }

    /** Adds a table with an update task. Its folder gets one too. */
    public synchronized void addTable(String folderId, String table) {
        updates.addTable(folderId, table, true);
    }

    public synchronized void addTableWithoutTask(String folderId, String table) {
        updates.addTable(folderId, table, false);
    }

    /** Triggers of the table, or of its folder, are still accepted, but name it in failBeans. */
    public synchronized void failTable(String table) {
        updates.failTable(table);
    }

    /** The triggers accepted, in order. */
    public synchronized List<Update> updates() {
        return updates.queued();
    }

    /** Every attempt, refused and faulted ones too. Three with wrong credentials lock the account. */
    public synchronized int signOns() {
        return Collections.frequency(faults.served(), LOGIN);
    }

    /** Every token issued so far is from now on refused in this way. */
    public synchronized void expireTokens(Expiry how) {
        tokens.expireAll(how);
    }

    /** Lets so many calls of "login" or "update" pass, then faults the next ones. */
    public void on(String operation, int skip, int times, Fault fault) {
        if (!operation.equals(LOGIN) && !operation.equals(UPDATE)) {
            throw new IllegalArgumentException("No operation is called " + operation);
        }
        faults.add(operation, skip, times, fault);
    }

    private Optional<Reply> handle(ReceivedRequest call) throws InterruptedException {
        return switch (call.path()) {
            case BASE + "/login/cross/domain" -> serve(call, "GET", LOGIN, () -> signOn.crossDomain(call, version));
            case BASE + "/login" ->
                call.method().equals("GET")
                        ? Optional.of(loginPage())
                        : serve(call, "POST", LOGIN, () -> signOn.post(call));
            case BASE + "/v5/api/conf/update/pack/table" -> serve(call, "GET", UPDATE, () -> update(call));
            default -> Optional.of(Reply.text(404, "Not Found"));
        };
    }

    private Optional<Reply> serve(ReceivedRequest call, String method, String operation, Supplier<Reply> process)
            throws InterruptedException {
        if (!call.method().equals(method)) {
            return Optional.of(Reply.allowOnly(method));
        }
        return faults.serve(operation, () -> {
            synchronized (this) {
                return process.get();
            }
        });
    }

    private Reply update(ReceivedRequest call) {
        Optional<Expiry> expiry = tokens.refusal(token(call));
        if (expiry.isPresent()) {
            return turnAway(expiry.get());
        }
        try {
            return Jsonp.reply(call, updates.trigger(UpdateRequest.of(call)));
        } catch (Refusal refusal) {
            return Jsonp.reply(call, refusal.body().put("success", false));
        }
    }

    /** Each version is assumed to ignore the other's way. */
    private String token(ReceivedRequest call) {
        if (version < 7) {
            return QueryParameters.value(call, "fine_auth_token");
        }
        String header = call.header("Authorization");
        return header.startsWith("Bearer ") ? header.substring("Bearer ".length()) : "";
    }

    /** Assumed to come from a filter in front of the API, and so not as JSONP. */
    private Reply turnAway(Expiry how) {
        return switch (how) {
            case CODE_21300001 -> Reply.json(new Refusal("21300001", "The token has expired").body());
            case CODE_21300014 -> Reply.json(new Refusal("21300014", "No login information").body());
            case CODE_21300007 -> Reply.json(new Refusal(Refusal.LOGIN_FAILED, "Login failed").body());
            case HTTP_401 -> Reply.text(401, "Unauthorized");
            case REDIRECT -> Reply.text(302, "").withHeader("Location", url() + "/login");
        };
    }

    /** What a client gets for following the redirect. */
    private static Reply loginPage() {
        return Reply.text(200, "<!DOCTYPE html><html><body onload=\"login()\"></body></html>")
                .withHeader("Content-Type", "text/html; charset=utf-8");
    }
}
