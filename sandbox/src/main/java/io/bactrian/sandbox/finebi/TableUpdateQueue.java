package io.bactrian.sandbox.finebi;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.finebi.FineBiSimulator.Update;
import io.bactrian.sandbox.wire.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The tables, and the queue of updates asked of them. An overlap is queued like any other. */
final class TableUpdateQueue {
    private record Table(String folder, String name) {}

    private final Map<Table, Boolean> hasTask = new LinkedHashMap<>();
    private final Set<String> failing = new HashSet<>();
    private final List<Update> queue = new ArrayList<>();

    void addTable(String folder, String table, boolean task) {
        hasTask.put(new Table(folder, table), task);
    }

    void failTable(String table) {
        failing.add(table);
    }

    List<Update> queued() {
        return List.copyOf(queue);
    }

    /** Assumed to answer as the global update does. */
    ObjectNode trigger(UpdateRequest info) {
        List<Table> tables = tables(info);
        Update update = new Update(UUID.randomUUID().toString(), info.folder(), info.table(), info.full());
        queue.add(update);
        ObjectNode reply = Json.object().put("success", true).put("code", "200").put("message", "success");
        ArrayNode failBeans =
                reply.putObject("data").put("taskInstanceId", update.id()).putArray("failBeans");
        // Assumed: the shape of an entry, and that the rest of the reply still tells of success.
        tables.stream()
                .filter(table -> failing.contains(table.name()))
                .forEach(table -> failBeans.addObject().put("tableName", table.name()));
        return reply.putNull("errorCode").putNull("detailErrorMsg").putNull("errorMsg");
    }

    private List<Table> tables(UpdateRequest info) {
        List<Table> tables = hasTask.keySet().stream()
                .filter(table -> table.folder().equals(info.folder()))
                .filter(table -> info.table().map(table.name()::equals).orElse(true))
                .toList();
        if (tables.isEmpty()) {
            throw new Refusal(Refusal.BAD_REQUEST, "No such folder or table");
        }
        if (tables.stream().noneMatch(table -> hasTask.getOrDefault(table, false))) {
            throw new Refusal(Refusal.BAD_REQUEST, "The target has no update task");
        }
        return tables;
    }
}
