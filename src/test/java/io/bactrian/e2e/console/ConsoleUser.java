package io.bactrian.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** One person's browser, without its script: it keeps cookies, follows links and sends the forms that a page has. */
final class ConsoleUser {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final String origin;

    ConsoleUser(String origin) {
        this.origin = origin;
    }

    /** It stays as it was opened, like a tab that nobody has refreshed. */
    final class Page {
        final int status;
        final String body;
        final Document html;
        final URI address;

        private Page(HttpResponse<String> reply) {
            status = reply.statusCode();
            body = reply.body();
            address = reply.uri();
            html = Jsoup.parse(body, address.toString());
        }

        String text() {
            return html.select("main").text();
        }

        String notices() {
            return html.select(".notice:not([hidden]) p").text();
        }

        List<String> texts(String selector) {
            return html.select(selector).eachText();
        }

        String value(String field) {
            return html.getElementsByAttributeValue("name", field).val();
        }

        /** The reasons that stand beside fields. */
        List<String> errors() {
            return texts("form .error");
        }

        Page follow(String words) throws IOException, InterruptedException {
            return send(HttpRequest.newBuilder(URI.create(
                    html.expectFirst("main a:contains(" + words + ")").absUrl("href"))));
        }

        /** @param typed names and values, in turn */
        Page press(String caption, String... typed) throws IOException, InterruptedException {
            Element button = html.select("button").stream()
                    .filter(each -> each.text().equals(caption))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("no button " + caption + " in: " + html.text()));
            FormElement form = (FormElement) button.closest("form");
            Map<String, String> values = new LinkedHashMap<>();
            form.formData().forEach(field -> values.put(field.key(), field.value()));
            for (int at = 0; at < typed.length; at += 2) {
                assertThat(form.getElementsByAttributeValue("name", typed[at]))
                        .as(typed[at])
                        .isNotEmpty();
                values.put(typed[at], typed[at + 1]);
            }
            String action = button.hasAttr("formaction") ? button.attr("formaction") : form.attr("action");
            return form.hasAttr("method") ? post(action, values) : open(action + "?" + encode(values));
        }

        /** A task's page, once the task has ended. */
        Page ended() {
            return await().atMost(Duration.ofSeconds(90))
                    .until(
                            () -> send(HttpRequest.newBuilder(address)),
                            page -> !page.html.expectFirst("#live").hasAttr("data-seconds"));
        }
    }

    Page open(String path) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(URI.create(origin + path)));
    }

    Page search(String number) throws IOException, InterruptedException {
        return open("/search?" + encode(Map.of("key", number)));
    }

    Page post(String path, Map<String, String> form) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(URI.create(origin + path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(encode(form))));
    }

    Page send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return new Page(http.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    }

    private static String encode(Map<String, String> form) {
        return form.entrySet().stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }
}
