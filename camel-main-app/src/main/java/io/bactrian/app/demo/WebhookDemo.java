package io.bactrian.app.demo;

import io.bactrian.app.server.ServiceRunner;
import io.bactrian.ledger.Inbox;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A SaaS app posts its changes to the running service. */
final class WebhookDemo {
    private static final int LOOKS = 300;

    record Ending(List<Integer> statuses, long leads) {}

    private WebhookDemo() {}

    static String url(ServiceRunner server) {
        return "http://127.0.0.1:" + server.hookPort() + "/hooks/crm/leads";
    }

    static String lead(String id, String stage) {
        return "{\"data\":{\"id\":\"" + id + "\",\"company\":\"东海贸易\",\"stage\":\"" + stage + "\"}}";
    }

    static Ending tell(DemoRunner demo, ServiceRunner server, Inbox inbox) throws IOException, InterruptedException {
        DemoEnvironment sandbox = demo.sandbox();
        HttpClient app =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<Integer> statuses = new ArrayList<>();
        for (List<String> call : List.of(
                List.of(sandbox.hookToken, lead("007", "new")),
                List.of(sandbox.hookToken, lead("008", "draft")),
                List.of(sandbox.hookToken, lead("007", "won")),
                List.of("guess", lead("007", "lost")))) {
            HttpRequest post = HttpRequest.newBuilder(URI.create(url(server)))
                    .header("Authorization", "Bearer " + call.get(0))
                    .POST(HttpRequest.BodyPublishers.ofString(call.get(1)))
                    .build();
            statuses.add(app.send(post, HttpResponse.BodyHandlers.discarding()).statusCode());
        }
        for (int look = 0; look < LOOKS && inbox.backlog("leads") > 0; look++) {
            Thread.sleep(100);
        }

        demo.say("demo.hooks");
        demo.show("demo.hooks-end", StringUtils.join(statuses, ", "), sandbox.query("select * from leads"));
        return new Ending(statuses, Long.parseLong(sandbox.query("select count(*) from leads")));
    }
}
