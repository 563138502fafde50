package com.example.books;

import io.bactrian.routes.RouteTemplates;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/** Bactrian pages, maps and remembers; this application's own processor books each invoice. */
public final class Books extends RouteBuilder {
    private final Map<String, BigDecimal> totals = new ConcurrentSkipListMap<>();
    private final Path project;
    private final String trigger;

    Books(Path project, String trigger) {
        this.project = project;
        this.trigger = trigger;
    }

    public static void main(String[] arguments) throws Exception {
        new Books(Path.of("project"), "timer:invoices?period=60000")
                .application()
                .run(arguments);
    }

    Main application() {
        Main main = new Main();
        main.configure().addRoutesBuilder(new RouteTemplates());
        main.configure().addRoutesBuilder(this);
        return main;
    }

    @Override
    public void configure() {
        from("direct:book").process(this::book);

        templatedRoute(RouteTemplates.PULL)
                .parameter("from", trigger)
                .parameter("project", project.toString())
                .parameter("scenario", "invoices");
    }

    private void book(Exchange exchange) {
        Row invoice = Row.fromJson(exchange.getMessage().getBody(String.class));
        BigDecimal total = Values.number(invoice.fields().get("total"));
        if (total.signum() < 0) {
            // This one becomes a dead letter, and the run goes on.
            throw new IllegalArgumentException("a credit note is not an invoice");
        }
        totals.put(Values.text(invoice.fields().get("no")), total);
    }

    Map<String, BigDecimal> totals() {
        return totals;
    }
}
