package io.bactrian.connectors.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.RecordsPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A query method: where its rows are, and how it pages.
 *
 * @param stable whether rows are known not to move between numbered pages during a read
 */
record JackyunQueryMethod(
        String name,
        RecordsPath records,
        Optional<String> keyField,
        Way way,
        int firstPage,
        int pageSize,
        boolean stable) {
    static final String WAREHOUSES = "erp.warehouse.get";
    static final String SKUS = "erp-goods.goods.sku.search";
    static final String ORDERS = "oms.trade.fullinfoget";
    static final int DEFAULT_PAGE_SIZE = 50;
    static final int MAX_PAGE_SIZE = 200;
    static final String PAGE_INDEX = "pageIndex";
    static final String PAGE_SIZE = "pageSize";
    static final String SCROLL_ID = "scrollId";
    static final String LAST_ID = "lastMaxId";

    enum Way {
        NUMBER,
        /** Always page 0, of the rows after the last key. */
        LAST_KEY,
        SCROLL;

        /** The parameter that lists the fields to return, where the method needs one. */
        Optional<String> columns() {
            return Optional.of(this == SCROLL ? "fields" : "cols").filter(any -> this != NUMBER);
        }
    }

    private static final List<JackyunQueryMethod> KNOWN = List.of(
            known(WAREHOUSES, ".warehouseInfo", "warehouseId", Way.NUMBER, DEFAULT_PAGE_SIZE),
            known(SKUS, "", "skuId", Way.LAST_KEY, MAX_PAGE_SIZE),
            known(ORDERS, ".trades", "tradeId", Way.SCROLL, MAX_PAGE_SIZE),
            known("erp.stockquantity.get", ".goodsStockQuantity", "quantityId", Way.NUMBER, MAX_PAGE_SIZE));

    private static JackyunQueryMethod known(String name, String list, String key, Way way, int pageSize) {
        return new JackyunQueryMethod(
                name, new RecordsPath("$.result.data" + list), Optional.of(key), way, 0, pageSize, false);
    }

    /** Nothing if the method is not a known one and no path to its records is given. */
    static Optional<JackyunQueryMethod> find(String name, Optional<RecordsPath> records) {
        Optional<JackyunQueryMethod> known =
                KNOWN.stream().filter(method -> method.name.equals(name)).findFirst();
        Optional<String> key = known.flatMap(JackyunQueryMethod::keyField);
        Way way = known.map(JackyunQueryMethod::way).orElse(Way.NUMBER);
        return records.map(path -> new JackyunQueryMethod(name, path, key, way, 0, DEFAULT_PAGE_SIZE, false))
                .or(() -> known);
    }

    static List<String> knownNames() {
        return KNOWN.stream().map(JackyunQueryMethod::name).toList();
    }

    JackyunQueryMethod paged(int first, int size, boolean isStable) {
        return new JackyunQueryMethod(name, records, keyField, way, first, size, isStable);
    }

    JackyunQueryMethod byNumber() {
        return new JackyunQueryMethod(name, records, keyField, Way.NUMBER, firstPage, pageSize, stable);
    }

    int pageNumber(PageCursor cursor) {
        return firstPage + (way == Way.NUMBER ? cursor.pagesRead() : 0);
    }

    /** A key or a cursor that is not asked for by name does not come. */
    Map<String, @Nullable Object> withPaging(Map<?, ?> parameters, PageCursor cursor) {
        Map<String, @Nullable Object> paged = Row.of(parameters).fields();
        paged.put(PAGE_INDEX, pageNumber(cursor));
        paged.put(PAGE_SIZE, pageSize);
        way.columns().ifPresent(columns -> {
            Set<String> names = names(paged.get(columns));
            keyField.ifPresent(names::add);
            if (way == Way.SCROLL) {
                names.add(SCROLL_ID);
            }
            paged.put(columns, String.join(",", names));
            paged.put(way == Way.SCROLL ? SCROLL_ID : LAST_ID, cursor.token().orElse(way == Way.SCROLL ? "" : 0));
        });
        return paged;
    }

    /** Of a list, or of a text with commas. */
    static Set<String> names(@Nullable Object columns) {
        List<?> fields = columns instanceof List<?> list
                ? list
                : List.of(Values.text(columns).split("[,，]"));
        return fields.stream()
                .map(field -> Values.text(field).strip())
                .filter(field -> !field.isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** After a page that has rows. */
    Optional<PageCursor> next(PageCursor cursor, List<Row> rows, JsonNode data) {
        Optional<Object> token = switch (way) {
            case NUMBER -> Optional.empty();
            case LAST_KEY ->
                rows.stream()
                        .map(row -> Values.number(row.fields().get(keyField.orElseThrow())))
                        .max(Comparator.naturalOrder())
                        .map(Object.class::cast);
            case SCROLL -> Optional.<Object>of(data.path(SCROLL_ID).asText("")).filter(id -> !id.equals(""));
        };
        if (way == Way.SCROLL && token.isEmpty() && rows.size() >= pageSize) {
            throw new TransientFailure("jackyun.sent-full-page-no", name);
        }
        return Optional.of(cursor.after(rows.size(), token)).filter(any -> way == Way.NUMBER || token.isPresent());
    }

    /** @param noData whether the reply had null for its data, as a slip of the server's would look too */
    boolean shifts(PageCursor cursor, boolean noData) {
        return noData || (way == Way.NUMBER && cursor.pagesRead() > 0 && !stable);
    }
}
