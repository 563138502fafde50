package io.bactrian.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.transforms.data.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LongRepliesTest {
    private static final String PADDING = " ".repeat(1 << 20);

    @ParameterizedTest
    @CsvSource({"UTF-8, UTF-8, false", "UTF-8, UTF-8, true", "GBK, GBK, false", "UTF-16LE, UTF-8, true"})
    void aLongReplyGivesWhatAShortOneWould(String charset, String declared, boolean marked) throws IOException {
        String json =
                "{\"n\":1.50,\"data\":[ {\"名\":\"金蝶, \",\"lines\":[{\"q\":1e3}]} ,\n7,\"a\",null,[],-0.10 ],\"more\":[]}";
        byte[] bytes = ((marked ? "\uFEFF" : "") + json + PADDING).getBytes(Charset.forName(charset));

        assertThat(JsonBodyParser.data(bytes, Charset.forName(declared))).isEqualTo(Json.read(json));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[{\"id\":1},{\"id\":", "[{\"id\":1e9999999999999}]", "[{\"id\":\"\\x\"}]", "[1] [2]"})
    void aFlawAnywhereInALongReplyIsFoundAtOnce(String json) {
        assertThatThrownBy(() -> JsonBodyParser.data((json + PADDING).getBytes(UTF_8), UTF_8))
                .isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.1 200 OK\r\nX-Slow: ", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1;"})
    void aReplyThatDripsEndsAndSaysWhy(String start) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                CamelContext camel = new DefaultCamelContext()) {
            new Thread(() -> drip(server, start)).start();
            camel.start();
            HttpCaller http = new HttpCaller(
                    URI.create("http://127.0.0.1:" + server.getLocalPort()),
                    ConnectionContext.standalone("api", Duration.ofMillis(700), camel));

            assertThatThrownBy(() -> http.send(() -> new HttpRequest("GET", "/", "", Map.of(), Optional.empty())))
                    .isInstanceOf(LostReplyFailure.class)
                    .hasMessageMatching("api: (the reply comes too slowly|no reply within).*");
        }
    }

    private static void drip(ServerSocket server, String start) {
        try (Socket socket = server.accept()) {
            socket.getOutputStream().write(start.getBytes(UTF_8));
            while (true) {
                socket.getOutputStream().write('x');
                Thread.sleep(20);
            }
        } catch (IOException | InterruptedException hungUp) {
            Thread.currentThread().interrupt();
        }
    }
}
