package io.bactrian.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.jayway.jsonpath.JsonPath;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.InboundMessage;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.WebhookSource;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.bactrian.transforms.settings.Settings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the records in a pushed message: one object, a list of them, or one JSON value after another. */
public record InboundMessageParser(RecordsPath path, ConnectionContext context) {
    /** More than a webhook's call can need. */
    private static final int CHARACTERS_IN_A_PART = WebhookSource.MOST_BYTES + (1 << 20);

    private static final int MOST_PARTS = 8;
    private static final String EXCERPT = "bactrianExcerpt";
    private static final Pattern STEP = Pattern.compile("\\['([^']*)']|\\[(\\d{1,9})]");

    /** A record, or all of them as they would be stored, cannot be held in memory. */
    public static final class TooLarge extends MessageException {

        public TooLarge() {
            super(Message.of("http.record-too-large-service"));
        }
    }

    public static InboundMessageParser of(Settings source, ConnectionContext context) {
        return new InboundMessageParser(
                source.find("records").map(RecordsPath::of).orElse(new RecordsPath("$")), context);
    }

    /**
     * Of a body that is one JSON value.
     *
     * @throws RecordException if it has no records where they belong
     */
    public InboundMessage inBody(byte[] body, Charset charset) throws IOException {
        // From bytes where it can be, because that is where Jackson skips a byte order mark.
        JsonParser parser = charset.equals(UTF_8)
                ? Json.MAPPER.createParser(body)
                : Json.MAPPER.createParser(JsonBodyParser.reader(body, charset));
        return read(parser, 1);
    }

    /** Nobody is there to be told that a message is unreadable, so it becomes a record that will be parked. */
    public InboundMessage inBytes(byte[] message, String name) {
        try {
            return read(Json.MAPPER.createParser(message), Long.MAX_VALUE);
        } catch (IOException | RecordException e) {
            return unreadable(name, message, Optional.empty());
        } catch (TooLarge e) {
            return unreadable(name, message, Optional.of(Message.text(name, ": ", e.message())));
        }
    }

    /** Whether this stands for an unreadable message, and holds only the start of it. */
    public static boolean isExcerpt(InboundMessage pushed) {
        return pushed.count() == 1 && pushed.parts().get(0).startsWith("[{\"" + EXCERPT + "\":");
    }

    public static InboundMessage unreadable(String name, byte[] message, Optional<Message> reason) {
        Map<String, String> fields = new TreeMap<>(Map.of(InboundMessage.UNREADABLE, name));
        reason.ifPresent(words -> fields.put(InboundMessage.REASON, words.toStored()));
        if (message.length > WebhookSource.MOST_BYTES) {
            fields.put(EXCERPT, new String(message, 0, 4096, UTF_8));
        } else {
            fields.put("text", new String(message, UTF_8));
            fields.put("base64", Base64.getEncoder().encodeToString(message));
        }
        return new InboundMessage(Optional.empty(), List.of(Json.keep(List.of(fields))), 1);
    }

    private InboundMessage read(JsonParser source, long mostValues) throws IOException {
        Parts parts = new Parts();
        try (BoundedJsonParser parser = new BoundedJsonParser(source)) {
            long values = 0;
            while (parser.nextToken() != null && ++values <= mostValues) {
                readMessage(parser, parts);
            }
            if (values == 0 || values > mostValues) {
                throw new IOException("no value, or too many");
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IOException("a number is out of range", e);
        } catch (TransientFailure e) {
            throw misplaced();
        }
        return parts.finish();
    }

    private void readMessage(BoundedJsonParser parser, Parts parts) throws IOException {
        String place = JsonPath.compile(path.list().toString()).getPath().substring(1);
        if (!STEP.matcher(place).replaceAll("").isEmpty()) {
            // Such as an index from the end, which can be found only in the whole message.
            path.read(parser.value(), context).orElseThrow(this::isNull).forEach(parts::add);
            return;
        }
        List<String> steps = STEP.matcher(place)
                .results()
                .map(step -> step.group(1) == null ? "[" + step.group(2) : "." + step.group(1))
                .toList();
        RecordsPath inItem = new RecordsPath(new ReplyJsonPath("$"), path.inEach());
        Consumer<@Nullable Object> collect = item -> inItem.read(Collections.singletonList(item), context)
                .orElseThrow()
                .forEach(parts::add);
        if (!follow(parser, steps, collect)) {
            throw misplaced();
        }
    }

    /** Reads the current value to its end. False if the steps lead nowhere in it. */
    private boolean follow(BoundedJsonParser parser, List<String> steps, Consumer<@Nullable Object> items)
            throws IOException {
        if (steps.isEmpty()) {
            readItems(parser, items);
            return true;
        }
        if (!parser.currentToken().isStructStart()) {
            return false;
        }
        boolean found = false;
        Set<String> names = new HashSet<>();
        for (int index = 0; !requireNonNull(parser.nextToken()).isStructEnd(); index++) {
            String step = "[" + index;
            if (parser.hasToken(JsonToken.FIELD_NAME)) {
                step = "." + parser.currentName();
                if (!names.add(step)) {
                    throw new IOException("a name is repeated");
                }
                parser.nextToken();
            }
            if (step.equals(steps.get(0))) {
                found = follow(parser, steps.subList(1, steps.size()), items);
            } else {
                parser.value();
            }
        }
        return found;
    }

    private void readItems(BoundedJsonParser parser, Consumer<@Nullable Object> items) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            throw isNull();
        }
        if (!parser.isExpectedStartArrayToken()) {
            items.accept(parser.value());
            return;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.accept(parser.value());
        }
    }

    private RecordException isNull() {
        return new RecordException("http.message-null", path.list());
    }

    private RecordException misplaced() {
        return new RecordException("http.message-must-json-object", path.list());
    }

    /** Gathers records as text. */
    private static final class Parts {
        private final List<String> full = new ArrayList<>();
        private final StringBuilder open = new StringBuilder();
        private int count;

        void add(Row record) {
            if (open.length() > CHARACTERS_IN_A_PART) {
                full.add(open.append(']').toString());
                open.setLength(0);
            }
            if (full.size() == MOST_PARTS) {
                throw new TooLarge();
            }
            open.append(open.isEmpty() ? '[' : ',').append(Json.keep(record.fields()));
            count++;
        }

        InboundMessage finish() {
            if (count > 0) {
                full.add(open.append(']').toString());
            }
            return new InboundMessage(Optional.empty(), full, count);
        }
    }
}
