package io.bactrian.sandbox.treasuredata;

import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import io.bactrian.sandbox.wire.Simulator;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Treasure Data's tables and imports on loopback. It follows the vendor's client libraries, not a live account, and
 * assumes the worst where they are silent. Any method may be called while it serves.
 */
public final class TreasureDataSimulator extends Simulator<Operation> {
    public static final String API_KEY = "1/0123456789abcdef0123456789abcdef01234567";
    public static final String DATABASE = "crm";

    private final Database database = new Database();
    private final StreamingImport streaming = new StreamingImport();
    private final OperationHandler api = new OperationHandler(database, streaming);

    private TreasureDataSimulator() {}

    public static TreasureDataSimulator start() {
        TreasureDataSimulator simulator = new TreasureDataSimulator();
        simulator.server.start(simulator::handle, InstantSource.system());
        return simulator;
    }

    /** The origin, without /v3. */
    public String url() {
        return server.origin();
    }

    /** Adds a table that somebody else made. */
    public synchronized void createTable(String table, Map<String, String> columnTypes) {
        List<Column> columns = new ArrayList<>();
        columnTypes.forEach((key, type) -> columns.add(new Column(key, type)));
        database.createTable(DATABASE, table, columns);
    }

    public synchronized void dropTable(String table) {
        database.dropTable(table);
    }

    /** The type of each key but time. Columns that records bring by themselves wait for {@link #rows}. */
    public synchronized Map<String, String> schema(String table) {
        return database.table(DATABASE, table).schema();
    }

    /** Lets delayed rows and columns appear, then reads through the schema. A value is a Long, a String or null. */
    public synchronized List<Map<String, Object>> rows(String table) {
        return database.table(DATABASE, table).query();
    }

    /** Every operation, such as "table/show", in order of arrival, refused and faulted ones too. */
    public synchronized List<String> calls() {
        return faults.served().stream().map(operation -> operation.label).toList();
    }

    /** Lets so many calls of an operation pass, then faults the next ones. */
    public void on(String operation, int skip, int times, Fault fault) {
        faults.add(Operation.labelled(operation), skip, times, fault);
    }

    /** Ignores a repeat of only so many of the latest streaming uploads. By default none is forgotten. */
    public synchronized void rememberIds(int count) {
        streaming.rememberIds(count);
    }

    /** Sets how many show calls answer "performing", and how many "committing". The default is 2. */
    public synchronized void pollsPerStage(int polls) {
        api.pollsPerStage(polls);
    }

    private Optional<Reply> handle(ReceivedRequest call) throws InterruptedException {
        Operation operation = Operation.at(call.path()).orElse(null);
        if (operation == null) {
            return Optional.of(new Refusal(404, "No such endpoint").reply());
        }
        if (!call.method().equals(operation.method)) {
            return Optional.of(Reply.allowOnly(operation.method));
        }
        return faults.serve(operation, () -> process(operation, call));
    }

    private synchronized Reply process(Operation operation, ReceivedRequest call) {
        if (!call.header("Authorization").equals("TD1 " + API_KEY)) {
            return new Refusal(401, "Authentication failed").reply();
        }
        try {
            return api.answer(operation, call);
        } catch (Refusal refusal) {
            return refusal.reply();
        }
    }
}
