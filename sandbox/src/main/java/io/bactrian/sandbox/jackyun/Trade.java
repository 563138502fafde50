package io.bactrian.sandbox.jackyun;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An order as Jackyun holds it. {@code consigned} is null until it ships. */
public record Trade(
        long id,
        String tradeNo,
        int status,
        String shopcode,
        String shopName,
        String warehouseCode,
        @Nullable Instant consigned,
        Instant modified,
        List<Line> lines,
        int type,
        Set<Trait> traits) {
    public static final int RETAIL = 1;
    public static final int RETURN = 8;

    /** What decides whether a query gives the order. */
    public enum Trait {
        PINDUODUO,
        ARCHIVED,
        DELETED
    }

    public Trade {
        lines = List.copyOf(lines);
        traits = Set.copyOf(traits);
    }

    /** An ordinary retail order. */
    public Trade(
            long id,
            String tradeNo,
            int status,
            String shopcode,
            String shopName,
            String warehouseCode,
            @Nullable Instant consigned,
            Instant modified,
            List<Line> lines) {
        this(id, tradeNo, status, shopcode, shopName, warehouseCode, consigned, modified, lines, RETAIL, Set.of());
    }

    public Trade as(int otherType, Trait... otherTraits) {
        Set<Trait> others = Set.of(otherTraits);
        return new Trade(
                id, tradeNo, status, shopcode, shopName, warehouseCode, consigned, modified, lines, otherType, others);
    }

    /** {@code amount} is what is left after the line's share of discounts. */
    public record Line(long id, String goodsNo, BigDecimal count, BigDecimal price, BigDecimal amount) {}
}
