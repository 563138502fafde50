package io.bactrian.connectors.rest;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.ReplyJsonPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads from a reply what it says about further pages: {@code total}, {@code more} and {@code next}. */
final class PagingFieldsReader {
    private static final Pattern NEXT_LINK =
            Pattern.compile("<([^>]*)>[^<]*?;\\s*rel=\"?(?:[\\w ]* )?next\\b", Pattern.CASE_INSENSITIVE);

    private final RestClient client;
    private final PagingStrategy.By by;
    private final Optional<ReplyJsonPath> total;
    private final Optional<Function<HttpReply, Boolean>> more;
    private final Optional<ReplyJsonPath> next;
    private final Optional<String> keyField;

    PagingFieldsReader(Settings source, PagingStrategy.By by, RestClient client) {
        Optional<Settings> paging = source.find("paging");
        this.client = client;
        this.by = by;
        this.total = paging.flatMap(given -> given.find("total")).map(ReplyJsonPath::of);
        this.more = paging.flatMap(given -> given.find("more")).map(this::condition);
        this.next = paging.flatMap(given -> given.find("next")).map(ReplyJsonPath::of);
        this.keyField = source.find("key")
                .filter(key -> !key.isList() && !key.source().contains("${"))
                .map(Settings::source);
        if (next.isEmpty() && by == PagingStrategy.By.CURSOR) {
            throw source.require("paging").error("rest.needs-next-jsonpath-next");
        }
        if (next.isEmpty() && by == PagingStrategy.By.KEY && keyField.isEmpty()) {
            throw source.require("paging").error("rest.needs-source-key-one");
        }
        if (next.isPresent() && (by == PagingStrategy.By.NUMBER || by == PagingStrategy.By.OFFSET)) {
            throw source.require("paging").require("next").error("rest.paging-cursor-link-key");
        }
    }

    private Function<HttpReply, Boolean> condition(Settings setting) {
        if (setting.source().contains("${")) {
            return new ReplyCondition(setting, client.context().zone())::evaluate;
        }
        if (setting.source().matches("(?i).*\\.(is_?)?last(_?page)?")) {
            throw setting.error("rest.true-while-more-pages");
        }
        ReplyJsonPath path = ReplyJsonPath.of(setting);
        return reply -> switch (Values.text(at(path, reply).orElse(null)).toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw lacks(Message.of("rest.true-or-false"), path, "more", reply);
        };
    }

    Optional<Boolean> more(HttpReply reply) {
        return more.map(test -> reply.status() != 204 && test.apply(reply));
    }

    boolean hasTotal() {
        return total.isPresent();
    }

    boolean hasMore() {
        return more.isPresent();
    }

    /** Some APIs give it only on the first page, and some leave it out of a page that is empty. */
    OptionalLong total(HttpReply reply, boolean required) {
        Optional<BigDecimal> count = total.flatMap(path -> at(path, reply)).flatMap(Values::asNumber);
        if (total.isPresent() && count.isEmpty() && required) {
            throw lacks(Message.of("rest.number"), total.get(), "total", reply);
        }
        return count.stream().mapToLong(BigDecimal::longValue).findFirst();
    }

    /** Nothing on the last page. */
    Optional<Object> token(HttpReply reply, List<Row> rows, boolean first) {
        if (by == PagingStrategy.By.KEY) {
            return rows.isEmpty() ? Optional.empty() : Optional.of(lastKey(reply, rows.get(rows.size() - 1)));
        }
        if (next.isEmpty()) {
            return nextLink(reply).map(Object.class::cast);
        }
        if (next.get().find(reply.data(), client.context()).isEmpty()) {
            refuseMisspelt(next.get(), "$", reply.data(), first);
        }
        return at(next.get(), reply).filter(token -> !Values.text(token).isEmpty() && !token.equals(false));
    }

    static Optional<String> nextLink(HttpReply reply) {
        return reply.header("Link")
                .flatMap(links -> NEXT_LINK.matcher(links).results().findFirst())
                .map(link -> link.group(1));
    }

    /** Whether it goes on from a value that the scenario picks, and that several rows may share. */
    boolean keyMayRepeat() {
        return by == PagingStrategy.By.KEY && next.isPresent();
    }

    private Object lastKey(HttpReply reply, Row last) {
        return next.map(path -> at(path, reply))
                .orElseGet(() -> last.findIgnoringCase(keyField.orElseThrow()))
                .orElseThrow(() -> new FatalFailure(client.context().say("rest.page-last-record-no")));
    }

    /** An absent cursor ends the read, so a slip in its path would lose every page but the first. */
    private void refuseMisspelt(ReplyJsonPath path, String at, @Nullable Object data, boolean first) {
        if (data instanceof Map<?, ?> fields) {
            String wanted = letters(StringUtils.substringAfterLast(path.toString(), "."));
            fields.forEach((name, value) -> {
                String here = at + "." + name;
                if (value instanceof Map) {
                    refuseMisspelt(path, here, value, first);
                } else if (value instanceof String text
                        && !text.isEmpty()
                        && isLike(letters(String.valueOf(name)), wanted, first)) {
                    throw new FatalFailure(client.context().say("rest.reply-nothing-but-check", path, here));
                }
            });
        }
    }

    /** A name such as "cursor" or "after" may also be the echo of this page's own, so those count only on the first page. */
    private static boolean isLike(String name, String wanted, boolean first) {
        return name.startsWith("next")
                || (first && SpellingSuggester.isOneSlipFor(wanted, name))
                || (first && name.matches("(page|continuation)token|scrollid|cursor|marker"))
                || (name.equals(wanted) && !name.equals("cursor") && !name.equals("after"));
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\d]", "").toLowerCase(Locale.ROOT);
    }

    private Optional<Object> at(ReplyJsonPath path, HttpReply reply) {
        return path.valueIn(reply.data(), client.context());
    }

    private TransientFailure lacks(Message what, ReplyJsonPath path, String setting, HttpReply reply) {
        return new TransientFailure(
                client.context().say("rest.reply-no-check-paging", what, path, setting, reply.excerpt()));
    }
}
