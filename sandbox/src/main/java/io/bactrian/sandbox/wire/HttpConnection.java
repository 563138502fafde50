package io.bactrian.sandbox.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** HTTP/1.1 framing over one socket. */
final class HttpConnection {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private final InputStream input;
    private final OutputStream output;

    HttpConnection(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        input = new BufferedInputStream(socket.getInputStream());
        output = new BufferedOutputStream(socket.getOutputStream());
    }

    ReceivedRequest read() throws IOException {
        String[] start = line().split(" ", -1);
        if (start.length != 3) {
            throw new ProtocolException("Not an HTTP request line");
        }
        Map<String, String> headers = headers();
        if ("100-continue".equalsIgnoreCase(headers.get("expect"))) {
            output.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            output.flush();
        }
        byte[] body = "chunked".equalsIgnoreCase(headers.get("transfer-encoding"))
                ? chunks()
                : bytes(length(headers.getOrDefault("content-length", "0"), 10));
        String[] target = start[1].split("\\?", 2);
        return new ReceivedRequest(start[0], target[0], target.length == 2 ? target[1] : "", headers, body);
    }

    void write(ReceivedRequest call, Reply reply, Instant now) throws IOException {
        byte[] body = reply.bytes();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Date", DATE.format(now));
        headers.putAll(reply.headers());
        headers.put("Content-Length", Integer.toString(body.length));
        StringBuilder head = new StringBuilder("HTTP/1.1 " + reply.status() + " \r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        output.write(head.append("\r\n").toString().getBytes(ISO_8859_1));
        if (!call.method().equals("HEAD")) {
            output.write(body);
        }
        output.flush();
    }

    private Map<String, String> headers() throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] parts = line.split(":", 2);
            if (parts.length != 2) {
                throw new ProtocolException("Not an HTTP header");
            }
            String name = parts[0].toLowerCase(Locale.ROOT);
            String separator = name.equals("cookie") ? "; " : ", ";
            headers.merge(name, parts[1].strip(), (first, second) -> first + separator + second);
        }
        return headers;
    }

    private byte[] chunks() throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (int size = length(line(), 16); size > 0; size = length(line(), 16)) {
            body.write(bytes(size));
            line();
        }
        // Trailers have the form of headers, and must be out of the way of the next request.
        headers();
        return body.toByteArray();
    }

    private static int length(String text, int radix) throws ProtocolException {
        if (!text.matches(radix == 16 ? "\\p{XDigit}{1,7}" : "\\d{1,9}")) {
            throw new ProtocolException("Not a length: " + text);
        }
        return Integer.parseInt(text, radix);
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = input.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = input.read(); next != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().stripTrailing();
    }
}
