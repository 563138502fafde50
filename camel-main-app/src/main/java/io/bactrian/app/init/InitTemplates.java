package io.bactrian.app.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The example project, from which new ones are cut. */
final class InitTemplates {
    static final List<String> NAMES = List.of(
            "warehouses",
            "goods",
            "shops",
            "orders",
            "shipments",
            "deliveries",
            "returns",
            "refunds",
            "purchase-orders",
            "receipts",
            "materials",
            "vouchers",
            "objects",
            "leads",
            "bi-refresh",
            "daily-sales",
            "taobao-orders",
            "issues",
            "transfers",
            "yonsuite-returns",
            "expenses",
            "payments",
            "suppliers");

    private InitTemplates() {}

    static Optional<String> find(String file) {
        try (InputStream bytes = InitTemplates.class.getResourceAsStream("/examples/" + file)) {
            return bytes == null ? Optional.empty() : Optional.of(new String(bytes.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String scenario(String name) {
        return find("scenarios/" + name + ".yaml").orElseThrow();
    }

    /** The template, after those that it follows. */
    static List<String> withPredecessors(String name) {
        Stream<String> after = matches("(?m)^after: \\[(.*)]", scenario(name));
        Stream<String> predecessors = after.flatMap(list -> Stream.of(list.split(", ")));
        return Stream.concat(predecessors, Stream.of(name)).toList();
    }

    /** Its lines in bactrian.yaml. */
    static String connection(String name) {
        return first("(?m)^(  " + name + ":\\n(?:    .*\\n)+)", "bactrian.yaml");
    }

    /** Its line in .env. */
    static String variable(String name) {
        return first("(?m)^(" + name + "=.*\\n)", ".env.example");
    }

    private static String first(String pattern, String file) {
        return matches(pattern, find(file).orElseThrow()).findFirst().orElseThrow();
    }

    static Stream<String> matches(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        return matcher.results().map(found -> found.group(1)).distinct();
    }
}
