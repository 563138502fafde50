package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads orders. Unless {@code params} says otherwise, Pinduoduo's and archived ones come too, deleted ones do not, and the
 * total is checked.
 */
final class JackyunOrderSource extends JackyunSource {
    static final String FIELDS = "fields";
    static final String TABLE = "isTableSwitch";
    static final String TOTAL = "hasTotal";
    static final String PINDUODUO = "isReturnPddData";
    static final int ARCHIVE = 2;

    private static final String TYPE = "tradeType";
    private static final String DELETED = "isDelete";
    private static final Map<String, Message> NO_SALES = Map.of(
            "8", Message.of("jackyun.a-return"),
            "12", Message.of("jackyun.a-refund"),
            "13", Message.of("jackyun.a-rebate"),
            "16", Message.of("jackyun.a-billing-difference"));
    private static final Message CURE = Message.of("jackyun.add-tradetype-source-fields");

    /** A read of only these is about shops or customers, whom a return names as well as a sale does. */
    private static final Pattern PARTY_FIELD =
            Pattern.compile("(?i)(shop|warehouse|customer|company|logistic)\\w*(code|name|id|account)");

    /** Nothing is archived so soon after it changes, so a frequent run needs only one call. */
    private static final Duration BEFORE_ARCHIVING = Duration.ofHours(2);

    /** A cursor's token, with the total that the first page gave. */
    private record Scroll(@Nullable Object token, long total) {}

    private final Set<String> asked;
    private final boolean mixesTypes;

    JackyunOrderSource(JackyunClient client, Settings settings) {
        super(client, settings);
        this.asked =
                JackyunQueryMethod.names(parameter(FIELDS).map(Settings::data).orElse(null));
        this.mixesTypes = parameter(TYPE).or(() -> parameter("tradeTypeList")).isEmpty()
                && !asked.stream().allMatch(PARTY_FIELD.asMatchPredicate());
    }

    @Override
    public List<Partition> partitions(ReadRequest selection) {
        boolean old = selection.window().start().isBefore(Instant.now().minus(BEFORE_ARCHIVING));
        // In this order, an order that is archived during the read is still met.
        return old && parameter(TABLE).isEmpty() ? List.of(this::read, this::readArchive) : List.of(this::read);
    }

    @Override
    public Page read(ReadRequest selection, PageCursor cursor) {
        return read(selection, cursor, Map.of());
    }

    private Page readArchive(ReadRequest selection, PageCursor cursor) {
        try {
            return read(selection, cursor, Map.of(TABLE, ARCHIVE));
        } catch (JackyunClient.UnlistedRefusal e) {
            throw new TransientFailure("jackyun.if-account-no-archive", Message.from(e));
        }
    }

    private Page read(ReadRequest selection, PageCursor cursor, Map<String, Object> table) {
        Optional<Scroll> scroll = cursor.token().map(Scroll.class::cast);
        Page page =
                request(selection, withToken(cursor, scroll.map(Scroll::token).orElse(null)), table);
        if (mixesTypes && page.withheld().contains(TYPE)) {
            throw new FatalFailure(client().context().say("jackyun.jackyun-withholds-tradetype-returns"));
        }
        long first = scroll.map(Scroll::total).orElse(page.total().orElse(0));
        long total = first;
        long rowsRead = cursor.rowsRead() + page.rows().size();
        if (scroll.isPresent() && page.next().isEmpty() && rowsRead < first) {
            // An order that changes during the read leaves the window, which is usual on a busy day.
            total = Math.min(
                    first, request(selection, PageCursor.FIRST, table).total().orElse(first));
        }
        return new Page(
                page.rows().stream().map(this::asAsked).toList(),
                page.next().map(next -> withToken(next, new Scroll(next.token().orElse(null), first))),
                page.stability(),
                page.fullness(),
                total > 0 ? OptionalLong.of(total) : OptionalLong.empty(),
                page.sourceTime(),
                page.withheld());
    }

    private static PageCursor withToken(PageCursor cursor, @Nullable Object token) {
        return new PageCursor(cursor.pagesRead(), cursor.rowsRead(), Optional.ofNullable(token));
    }

    private Page request(ReadRequest selection, PageCursor cursor, Map<String, Object> table) {
        Map<String, @Nullable Object> parameters = parameters(selection, cursor);
        parameters.putAll(table);
        parameters.putIfAbsent(PINDUODUO, 1);
        if (!asked.contains(DELETED)) {
            parameters.putIfAbsent(DELETED, "0");
        }
        // The vendor asks for no total past the first page.
        parameters.compute(
                TOTAL, (name, given) -> cursor.pagesRead() == 0 ? Objects.requireNonNullElse(given, 1) : null);
        if (mixesTypes) {
            Set<String> fields = JackyunQueryMethod.names(parameters.get(FIELDS));
            fields.add(TYPE);
            parameters.put(FIELDS, String.join(",", fields));
        }
        return page(parameters, cursor);
    }

    /** A sale has only the fields that the scenario asked for, since a table may have no column for another. */
    private Row asAsked(Row order) {
        if (mixesTypes && !asked.contains(TYPE) && noSale(order).isEmpty()) {
            order.fields().remove(TYPE);
        }
        return order;
    }

    private static Optional<Message> noSale(Row order) {
        return Optional.ofNullable(NO_SALES.get(text(order, TYPE)));
    }

    private static String text(Row order, String field) {
        return RecordKeys.text(order.fields().get(field));
    }

    private boolean overlooksType(Predicate<String> isRead) {
        return mixesTypes && !(asked.contains(TYPE) && isRead.test(TYPE));
    }

    @Override
    public Optional<Message> objection(Row order, Predicate<String> isRead) {
        if (text(order, DELETED).equals("1") && parameter(DELETED).isEmpty() && !isRead.test(DELETED)) {
            return Optional.of(Message.of("jackyun.deleted-jackyun-no-step"));
        }
        return noSale(order)
                .filter(any -> overlooksType(isRead))
                .map(kind -> Message.of("jackyun.tradetype-would-pass-sale", kind, text(order, TYPE), CURE));
    }

    @Override
    public List<Message> advice(Predicate<String> isRead) {
        return overlooksType(isRead) ? List.of(Message.of("jackyun.jackyun-gives-returns-refunds", CURE)) : List.of();
    }

    @Override
    public Message shortfallCure() {
        return Message.of("jackyun.run-again-if-lasts");
    }
}
