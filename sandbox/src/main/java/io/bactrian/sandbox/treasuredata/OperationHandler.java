package io.bactrian.sandbox.treasuredata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.util.List;
import java.util.Map;

/** Carries out an authenticated call. */
final class OperationHandler {
    private static final String BINARY = "application/octet-stream";

    private final Database database;
    private final StreamingImport streaming;
    private int pollsPerStage = 2;

    OperationHandler(Database database, StreamingImport streaming) {
        this.database = database;
        this.streaming = streaming;
    }

    void pollsPerStage(int polls) {
        pollsPerStage = polls;
    }

    Reply answer(Operation operation, ReceivedRequest call) {
        List<String> arguments = operation.arguments(call.path());
        return operation.label.startsWith("table/")
                ? onTable(operation, arguments, call)
                : onBulk(operation, arguments, call);
    }

    private Reply onTable(Operation operation, List<String> arguments, ReceivedRequest call) {
        String name = arguments.get(1);
        if (operation == Operation.CREATE_TABLE) {
            database.createTable(arguments.get(0), name, List.of());
        }
        Table table = database.table(arguments.get(0), name);
        ObjectNode reply = Json.object().put("database", arguments.get(0)).put("table", name);
        switch (operation) {
            case CREATE_TABLE -> reply.put("type", "log");
            case SHOW_TABLE -> reply = table.show(name);
            case APPEND_SCHEMA -> table.appendSchema(Column.listedIn(call, 2));
            case UPDATE_SCHEMA -> table.updateSchema(Column.listedIn(call, 3));
            case IMPORT -> reply.setAll(streaming.accept(table, arguments.get(2), upload(call)));
            default -> throw new IllegalArgumentException("Not about a table: " + operation);
        }
        return Reply.json(reply);
    }

    private Reply onBulk(Operation operation, List<String> arguments, ReceivedRequest call) {
        String name = arguments.get(0);
        ObjectNode reply = Json.object().put("name", name);
        switch (operation) {
            case CREATE_BULK -> database.createImport(name, arguments.get(1), arguments.get(2));
            case UPLOAD_PART -> database.bulkImport(name).upload(arguments.get(1), upload(call));
            case FREEZE -> database.bulkImport(name).freeze();
            case PERFORM -> reply.put("job_id", database.bulkImport(name).perform(pollsPerStage));
            case COMMIT -> database.bulkImport(name).commit(pollsPerStage);
            case SHOW_BULK -> reply.setAll(database.bulkImport(name).poll());
            case DELETE_BULK -> database.deleteImport(name);
            case ERROR_RECORDS -> {
                byte[] records = database.bulkImport(name).errorRecords();
                return new Reply(200, Map.of("Content-Type", BINARY), records);
            }
            default -> throw new IllegalArgumentException("Not about a bulk import: " + operation);
        }
        return Reply.json(reply);
    }

    /** The gzip is part of the format, not an encoding of the transfer. */
    private static byte[] upload(ReceivedRequest call) {
        if (!call.mediaType().equals(BINARY) || !call.header("Content-Encoding").isEmpty()) {
            throw new Refusal(415, "Expected " + BINARY + " with no Content-Encoding");
        }
        return call.bytes();
    }
}
