package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.connectors.DoctorCheckResult.Differs;
import io.bactrian.connectors.DoctorCheckResult.Holds;
import io.bactrian.connectors.DoctorCheckResult.NotTried;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.RequestRefusedFailure;
import io.bactrian.connectors.Window;
import io.bactrian.connectors.http.ClockSkewCheck;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What the connector takes to be true of Jackyun. Every trial only reads, and all cost about fifteen calls. */
final class JackyunDoctorChecks {
    private static final int MOST_ORDERS = 600;
    private static final Duration WEEK = Duration.ofDays(7);

    private final JackyunClient client;
    private final List<JackyunSource> sources;
    private final Instant end = Instant.now().minusSeconds(1);
    private String subscribed = JackyunQueryMethod.WAREHOUSES;
    private Optional<Instant> serverTime = Optional.empty();

    JackyunDoctorChecks(JackyunClient client, DoctorOptions scope) {
        this.client = client;
        this.sources = scope.sources().stream()
                .filter(JackyunSource.class::isInstance)
                .map(JackyunSource.class::cast)
                .toList();
    }

    List<DoctorCheck> all() {
        return List.of(
                new DoctorCheck("login", Message.of("jackyun.account-can-log"), this::login),
                ClockSkewCheck.of(() -> serverTime),
                new DoctorCheck(
                        "signature-wording",
                        Message.of("jackyun.wrong-signature-known-refusal"),
                        this::signatureWording),
                ifSubscribed("sku-paging", Message.of("jackyun.lastmaxid-works-beside-time"), this::skuPaging),
                ifSubscribed("order-total", Message.of("jackyun.total-orders-counts-those"), this::orderTotal),
                ifSubscribed("order-archive", Message.of("jackyun.archived-orders-can-asked"), this::orderArchive));
    }

    /** One code stands for an unknown application and for a method that it lacks, so any method that answers will do. */
    private DoctorCheckResult login() {
        if (sources.stream().noneMatch(this::answers)) {
            serverTime = read(subscribed, Map.of(), PageCursor.FIRST, 1).sourceTime();
        }
        return new Holds(Message.of("jackyun.server-took-credentials"));
    }

    private boolean answers(JackyunSource source) {
        try {
            serverTime = source.read(new ReadRequest(new Window(end.minusSeconds(1), end), end, 1), PageCursor.FIRST)
                    .sourceTime();
            subscribed = source.methodName();
            return true;
        } catch (RequestRefusedFailure e) {
            return false;
        }
    }

    private DoctorCheckResult signatureWording() {
        RuntimeException refusal = client.refusalOfBadSignature(subscribed).orElse(null);
        if (refusal instanceof FatalFailure && !(refusal instanceof RequestRefusedFailure)) {
            return new Holds(Message.of("jackyun.call-signed-wrongly-purpose"));
        }
        Message evidence = refusal == null
                ? Message.of("jackyun.call-signed-wrongly-purpose-accepted")
                : Message.of("jackyun.call-signed-wrongly-purpose-got", Message.from(refusal));
        return new Differs(evidence, Message.of("jackyun.if-run-fails-these"));
    }

    private static DoctorCheck ifSubscribed(String id, Message statement, Supplier<DoctorCheckResult> trial) {
        return new DoctorCheck(id, statement, () -> {
            try {
                return trial.get();
            } catch (RequestRefusedFailure e) {
                return new NotTried(Message.from(e), Message.NONE);
            }
        });
    }

    private DoctorCheckResult skuPaging() {
        List<String> clock = JackyunSkuSource.SKU_CLOCK;
        Map<String, Object> changed =
                Map.of("cols", "skuId", clock.get(0), "2000-01-01 00:00:00", clock.get(1), time(end.plusSeconds(1)));
        Page first = read(JackyunQueryMethod.SKUS, changed, PageCursor.FIRST, 1);
        if (first.next().isEmpty()) {
            return new NotTried(Message.of("jackyun.no-sku"), Message.of("jackyun.add-one-try-again"));
        }
        return read(JackyunQueryMethod.SKUS, changed, first.next().get(), 1)
                        .rows()
                        .equals(first.rows())
                ? new Differs(Message.of("jackyun.second-page-first-again"), Message.of("jackyun.run-fails-when-too"))
                : new Holds(Message.of("jackyun.second-page-began-after"));
    }

    private DoctorCheckResult orderTotal() {
        Page counted = orders(WEEK, Map.of(JackyunOrderSource.TOTAL, 1), PageCursor.FIRST, 1);
        if (counted.rows().isEmpty() && counted.total().orElse(0) == 0) {
            return new NotTried(
                    Message.of("jackyun.no-order-changed-last"), Message.of("jackyun.change-one-try-again"));
        }
        if (counted.total().isEmpty()) {
            return new Differs(Message.of("jackyun.reply-no-total"), Message.of("jackyun.send-us-report"));
        }
        long total = counted.total().getAsLong();
        long estimate = Math.min(total, MOST_ORDERS / 2);
        Duration span = WEEK.multipliedBy(Math.max(1, estimate)).dividedBy(Math.max(1, total));
        // At least two pages, since a scroll may end early.
        return scroll(span, (int) Math.max(1, estimate / 2));
    }

    private DoctorCheckResult scroll(Duration span, int size) {
        Page page = orders(span, Map.of(JackyunOrderSource.TOTAL, 1), PageCursor.FIRST, size);
        long total = page.total().orElse(0);
        long rows = page.rows().size();
        while (page.next().isPresent() && total <= MOST_ORDERS && rows <= MOST_ORDERS) {
            page = orders(span, Map.of(), page.next().get(), size);
            rows += page.rows().size();
        }
        if (page.next().isPresent() || total == 0) {
            return new NotTried(Message.of("jackyun.latest-orders-too-many"), Message.of("jackyun.try-again-later"));
        }
        Message evidence = Message.of("jackyun.pages-gave-orders-total", rows, total);
        return rows >= total ? new Holds(evidence) : new Differs(evidence, Message.of("jackyun.try-again-since-order"));
    }

    private DoctorCheckResult orderArchive() {
        try {
            orders(WEEK, Map.of(JackyunOrderSource.TABLE, JackyunOrderSource.ARCHIVE), PageCursor.FIRST, 1);
            return new Holds(Message.of("jackyun.the-archive-answered"));
        } catch (JackyunClient.UnlistedRefusal e) {
            return new Differs(Message.from(e), Message.of("jackyun.if-account-no-archive-orders"));
        }
    }

    private Page orders(Duration span, Map<String, Object> more, PageCursor cursor, int size) {
        Map<String, Object> parameters = new HashMap<>(more);
        parameters.put(JackyunOrderSource.FIELDS, "tradeId");
        parameters.put(JackyunOrderSource.PINDUODUO, 1);
        parameters.put("isDelete", "0");
        parameters.put("startModified", time(end.minus(span)));
        parameters.put("endModified", time(end));
        return read(JackyunQueryMethod.ORDERS, parameters, cursor, size);
    }

    private Page read(String name, Map<String, Object> parameters, PageCursor cursor, int size) {
        JackyunQueryMethod method =
                JackyunQueryMethod.find(name, Optional.empty()).orElseThrow().paged(0, size, false);
        return client.page(method, method.withPaging(parameters, cursor), cursor);
    }

    private static String time(Instant instant) {
        return Times.print(instant, JackyunClient.ZONE);
    }
}
