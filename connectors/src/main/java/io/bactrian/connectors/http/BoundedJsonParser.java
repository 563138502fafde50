package io.bactrian.connectors.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a message one value at a time, and refuses a value that memory could not hold. */
final class BoundedJsonParser extends JsonParserDelegate {
    /** A name or a value takes about 50 bytes, and delivery makes several copies of a record. */
    private static final long MOST_TOKENS = Runtime.getRuntime().maxMemory() / 1024;

    private long tokensLeft = Long.MAX_VALUE;

    BoundedJsonParser(JsonParser parser) {
        super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        if (--tokensLeft < 0) {
            throw new InboundMessageParser.TooLarge();
        }
        return super.nextToken();
    }

    /** The value that begins at the current token. */
    @Nullable
    Object value() throws IOException {
        tokensLeft = MOST_TOKENS;
        Object value = LazyJsonParser.VALUES.readValue(this);
        tokensLeft = Long.MAX_VALUE;
        return value;
    }
}
