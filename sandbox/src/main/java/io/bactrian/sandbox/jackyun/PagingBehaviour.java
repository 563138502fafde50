package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.bactrian.sandbox.wire.Json;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the methods that read have in common: their quirks, the size of a page, and the reply that carries it. */
final class PagingBehaviour {
    static final int DEFAULT_SIZE = 50;

    private static final int MAX_SIZE = 200;

    private final Set<String> withheld = new LinkedHashSet<>();
    private final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    private int sizeCap = MAX_SIZE;

    /** Ways in which the real methods might behave, for all that is known. */
    enum Quirk {
        REPEAT_LAST_PAGE,
        IGNORE_PAGE_INDEX,
        EXCLUSIVE_WINDOW_ENDS,
        ORDER_BY_MODIFIED,
        NULL_WHEN_EMPTY,
        IGNORE_LAST_ID_BESIDE_TIMES,
        NO_ARCHIVE
    }

    /** Ids come as numbers and as text, so that a client meets both. */
    static JsonNode id(long id) {
        return id % 2 == 0 ? LongNode.valueOf(id) : TextNode.valueOf(Long.toString(id));
    }

    void withhold(String field) {
        withheld.add(field);
    }

    void enable(Quirk quirk) {
        quirks.add(quirk);
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    void capSize(int rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("A page holds at least one row");
        }
        sizeCap = rows;
    }

    /** Checks the call's paging and gives the size of its page. */
    int size(FormPost post, int index, int size) {
        if (!post.content().isObject()) {
            throw new Refusal(ErrorSubCode.UNREADABLE_CONTENT, "bizcontent解析失败");
        }
        if (index < 0 || size < 1) {
            throw new Refusal(ErrorSubCode.BAD_PARAMETER, "pageIndex和pageSize缺失或无效");
        }
        if (size > MAX_SIZE) {
            throw new Refusal(ErrorSubCode.PAGE_TOO_LARGE, "pageSize不能大于" + MAX_SIZE);
        }
        return Math.min(size, sizeCap);
    }

    JsonNode reply(int page, Stream<ObjectNode> rows, Function<ArrayNode, JsonNode> wrap) {
        ArrayNode array = Json.array();
        rows.forEachOrdered(row -> array.add(row.remove(withheld)));
        JsonNode data = array.isEmpty() && has(Quirk.NULL_WHEN_EMPTY) ? NullNode.getInstance() : wrap.apply(array);
        // Successes can carry a subCode too. The first page does, so that every client meets one.
        return Envelope.success(page % 2 == 0 ? "0030000004" : "", data, withheld);
    }
}
