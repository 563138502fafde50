package io.bactrian.connectors.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.ConsumerSource;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.InboundMessage;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.InboundMessageParser;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.component.file.GenericFileEndpoint;

/** A source that is any Camel consumer. A message's body is JSON, or maps that Camel has made already. */
final class EndpointConsumerSource implements ConsumerSource {
    static final SettingsSchema SETTINGS =
            SettingsSchema.of().needs("uri").and("records").plus(ConfigSchema.PUSHED_SOURCE);

    private static final String EXCERPT = "BactrianExcerpt";
    private static final int MOST_BYTES = HttpCaller.DEFAULT_MEGABYTES << 20;

    private final EndpointUri uri;
    private final InboundMessageParser records;
    private final ConnectionContext context;

    EndpointConsumerSource(Settings settings, ConnectionContext context) {
        SETTINGS.check(settings);
        this.uri = EndpointUri.of(settings.require("uri"), context);
        this.records = InboundMessageParser.of(settings, context);
        this.context = context;
    }

    @Override
    public String address() {
        return uri.address();
    }

    @Override
    public Endpoint endpoint(String subscriber) {
        return uri.resolve(context);
    }

    @Override
    public InboundMessage receive(Exchange exchange) {
        String name = Objects.toString(exchange.getMessage().getHeader(Exchange.FILE_NAME), "the message");
        try {
            byte[] bytes = bytes(exchange.getMessage());
            Message tooLarge = Message.of("endpoint.larger-limit-mb-send", name, HttpCaller.DEFAULT_MEGABYTES);
            InboundMessage pushed = bytes.length > MOST_BYTES
                    ? InboundMessageParser.unreadable(name, bytes, Optional.of(tooLarge))
                    : records.inBytes(bytes, name);
            exchange.setProperty(EXCERPT, InboundMessageParser.isExcerpt(pushed));
            return pushed.withId(fileId(exchange, pushed));
        } catch (IOException | InvalidPayloadException e) {
            throw new TransientFailure(context.say("endpoint.message-cannot-read", Message.from(e)));
        }
    }

    /** One more than the limit at most. */
    private static byte[] bytes(org.apache.camel.Message message) throws IOException, InvalidPayloadException {
        Object body = message.getBody();
        if (body == null || body instanceof Map || body instanceof List) {
            return Json.write(body == null ? Map.of() : body).getBytes(UTF_8);
        }
        try (InputStream stream = message.getMandatoryBody(InputStream.class)) {
            return stream.readNBytes(MOST_BYTES + 1);
        }
    }

    /**
     * A file is read again if the service dies before it has moved it. One that a person puts back is new, and only the time of
     * its last change of name or content tells the two apart.
     */
    private Optional<String> fileId(Exchange exchange, InboundMessage pushed) throws IOException {
        if (!uri.text().startsWith("file:")
                || !FileSystems.getDefault().supportedFileAttributeViews().contains("unix")) {
            return Optional.empty();
        }
        Path file = requireNonNull(exchange.getMessage().getBody(File.class)).toPath();
        return Optional.of(Digests.fingerprint(exchange.getMessage().getHeader(Exchange.FILE_NAME) + " "
                + Files.getAttribute(file, "unix:ctime") + " "
                + pushed.parts().stream().map(Digests::fingerprint).toList()));
    }

    /** A letter holds only the start of a large message, so the consumer may let go of it only by moving its file. */
    @Override
    public void acknowledge(Exchange exchange) {
        boolean kept = exchange.getFromEndpoint() instanceof GenericFileEndpoint<?> folder && !folder.isDelete();
        if (!kept && Boolean.TRUE.equals(exchange.getProperty(EXCERPT))) {
            throw new FatalFailure(context.say("endpoint.large-message-cannot-read"));
        }
    }
}
