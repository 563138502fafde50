package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.ReadRequest;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads SKUs. A product and its SKU each have a time of change, and Jackyun would give only those that meet both windows. */
final class JackyunSkuSource extends JackyunSource {
    static final List<String> SKU_CLOCK = List.of("startDateModifiedSku", "endDateModifiedSku");
    private static final List<String> PRODUCT_CLOCK = List.of("startDateModifiedGoods", "endDateModifiedGoods");

    private static final Instant BEFORE_ANY_CHANGE = Instant.EPOCH.plus(Duration.ofDays(1));

    JackyunSkuSource(JackyunClient client, Settings settings) {
        super(client, settings);
    }

    private boolean followsWindow(List<String> clock) {
        return parameter(clock.get(0)).map(Settings::canonical).orElse("").contains(AllowedNames.WINDOW_START);
    }

    @Override
    public List<Partition> partitions(ReadRequest selection) {
        if (!followsWindow(SKU_CLOCK) || !followsWindow(PRODUCT_CLOCK)) {
            return super.partitions(selection);
        }
        // A first load is made once, by lastMaxId alone, as the vendor asks.
        return selection.window().start().isBefore(BEFORE_ANY_CHANGE)
                ? List.of(without(Stream.concat(SKU_CLOCK.stream(), PRODUCT_CLOCK.stream())
                        .toList()))
                : List.of(without(PRODUCT_CLOCK), without(SKU_CLOCK));
    }

    private Partition without(List<String> names) {
        return (selection, cursor) -> {
            Map<String, @Nullable Object> parameters = parameters(selection, cursor);
            parameters.keySet().removeAll(names);
            return page(parameters, cursor);
        };
    }

    @Override
    public List<Message> advice(Predicate<String> isRead) {
        Message cure = Message.of("jackyun.give-params-both-pairs");
        if (!incremental()) {
            return List.of(Message.of("jackyun.each-run-reads-every", cure));
        }
        boolean oneClock = parameter(SKU_CLOCK.get(0)).isPresent()
                != parameter(PRODUCT_CLOCK.get(0)).isPresent();
        return oneClock ? List.of(Message.of("jackyun.product-sku-each-time", cure)) : List.of();
    }
}
