package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorCheckResult;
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
    private String subscribed = JackyunMethod.WAREHOUSES;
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
                new DoctorCheck(
                        "sku-paging",
                        Message.of("jackyun.lastmaxid-works-beside-time"),
                        () -> ifSubscribed(this::skuPaging)),
                new DoctorCheck(
                        "order-total",
                        Message.of("jackyun.total-orders-counts-those"),
                        () -> ifSubscribed(this::orderTotal)),
                new DoctorCheck(
                        "order-archive",
                        Message.of("jackyun.archived-orders-can-asked"),
                        () -> ifSubscribed(this::orderArchive)));
    }

    /** One code stands for an unknown application and for a method that it lacks, so any method that answers will do. */
    private DoctorCheckResult login() {
        if (sources.stream().noneMatch(this::answers)) {
            serverTime = read(subscribed, Map.of(), PageCursor.FIRST, 1).sourceTime();
        }
        return new DoctorCheckResult.Holds(Message.of("jackyun.server-took-credentials"));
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
        Optional<RuntimeException> refusal = client.refusalOfBadSignature(subscribed);
        return refusal.filter(known -> known instanceof FatalFailure && !(known instanceof RequestRefusedFailure))
                        .isPresent()
                ? new DoctorCheckResult.Holds(Message.of("jackyun.call-signed-wrongly-purpose"))
                : new DoctorCheckResult.Differs(
                        refusal.map(other -> Message.of("jackyun.call-signed-wrongly-purpose-got", Message.from(other)))
                                .orElse(Message.of("jackyun.call-signed-wrongly-purpose-accepted")),
                        Message.of("jackyun.if-run-fails-these"));
    }

    private static DoctorCheckResult ifSubscribed(Supplier<DoctorCheckResult> trial) {
        try {
            return trial.get();
        } catch (RequestRefusedFailure e) {
            return new DoctorCheckResult.NotTried(Message.from(e), Message.NONE);
        }
    }

    private DoctorCheckResult skuPaging() {
        Map<String, Object> changed = Map.of(
                "cols",
                "skuId",
                JackyunSkuSource.SKU_CLOCK.get(0),
                "2000-01-01 00:00:00",
                JackyunSkuSource.SKU_CLOCK.get(1),
                time(end.plusSeconds(1)));
        Page first = read(JackyunMethod.SKUS, changed, PageCursor.FIRST, 1);
        if (first.next().isEmpty()) {
            return new DoctorCheckResult.NotTried(
                    Message.of("jackyun.no-sku"), Message.of("jackyun.add-one-try-again"));
        }
        return read(JackyunMethod.SKUS, changed, first.next().get(), 1).rows().equals(first.rows())
                ? new DoctorCheckResult.Differs(
                        Message.of("jackyun.second-page-first-again"), Message.of("jackyun.run-fails-when-too"))
                : new DoctorCheckResult.Holds(Message.of("jackyun.second-page-began-after"));
    }

    private DoctorCheckResult orderTotal() {
        Duration span = WEEK;
        Page counted = orders(span, Map.of(JackyunOrderSource.TOTAL, 1), PageCursor.FIRST, 1);
        if (counted.rows().isEmpty() && counted.total().orElse(0) == 0) {
            return new DoctorCheckResult.NotTried(
                    Message.of("jackyun.no-order-changed-last"), Message.of("jackyun.change-one-try-again"));
        }
        if (counted.total().isEmpty()) {
            return new DoctorCheckResult.Differs(
                    Message.of("jackyun.reply-no-total"), Message.of("jackyun.send-us-report"));
        }
        long estimate = Math.min(counted.total().getAsLong(), MOST_ORDERS / 2);
        span = span.multipliedBy(Math.max(1, estimate))
                .dividedBy(Math.max(1, counted.total().getAsLong()));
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
            return new DoctorCheckResult.NotTried(
                    Message.of("jackyun.latest-orders-too-many"), Message.of("jackyun.try-again-later"));
        }
        return rows >= total
                ? new DoctorCheckResult.Holds(Message.of("jackyun.pages-gave-orders-total", rows, total))
                : new DoctorCheckResult.Differs(
                        Message.of("jackyun.pages-gave-orders-total", rows, total),
                        Message.of("jackyun.try-again-since-order"));
    }

    private DoctorCheckResult orderArchive() {
        try {
            orders(WEEK, Map.of(JackyunOrderSource.TABLE, JackyunOrderSource.ARCHIVE), PageCursor.FIRST, 1);
            return new DoctorCheckResult.Holds(Message.of("jackyun.the-archive-answered"));
        } catch (JackyunClient.UnlistedRefusal e) {
            return new DoctorCheckResult.Differs(Message.from(e), Message.of("jackyun.if-account-no-archive-orders"));
        }
    }

    private Page orders(Duration span, Map<String, Object> more, PageCursor cursor, int size) {
        Map<String, Object> parameters = new HashMap<>(more);
        parameters.putAll(Map.of(
                JackyunOrderSource.FIELDS,
                "tradeId",
                JackyunOrderSource.PINDUODUO,
                1,
                "isDelete",
                "0",
                "startModified",
                time(end.minus(span)),
                "endModified",
                time(end)));
        return read(JackyunMethod.ORDERS, parameters, cursor, size);
    }

    private Page read(String name, Map<String, Object> parameters, PageCursor cursor, int size) {
        JackyunMethod method =
                JackyunMethod.find(name, Optional.empty()).orElseThrow().paged(0, size, false);
        return client.page(method, method.withPaging(parameters, cursor), cursor);
    }

    private static String time(Instant instant) {
        return Times.print(instant, JackyunClient.ZONE);
    }
}
