package io.bactrian.routes;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TransientFailure;
import io.bactrian.routes.delivery.Batch;
import io.bactrian.routes.delivery.Rejections;
import io.bactrian.routes.project.ProjectFolder;
import io.bactrian.routes.project.Retry;
import io.bactrian.transforms.data.RecordException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.RouteTemplateContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/**
 * The way of every record. Scenarios that retry alike share one copy of these routes, made from a generated {@code id} and those
 * figures; nothing that a user wrote becomes a parameter, since Camel would look for placeholders in it.
 */
public final class RouteTemplates extends RouteBuilder {
    /** The template for other Camel applications. Its parameters are from, scenario, project and env. */
    public static final String PULL = "bactrian-pull";

    /** Before the name of each template that only the {@link Engine} uses. */
    static final String INNER = "bactrian-inner-";

    /** Exchange property: the {@link Run}, for the steps whose body is one of its batches. */
    static final String RUN = "BactrianRun";

    @Override
    public void configure() {
        ExecutorService threads = getContext().getExecutorServiceManager().newCachedThreadPool(this, "bactrian");
        // spotless:off
        routeTemplate(PULL)
            .templateParameter("from")
            .templateParameter("scenario")
            .templateParameter("project", ".")
            .templateOptionalParameter("env")
            .templateBean("runner", ScenarioRunner.class, RouteTemplates::runner)
            .from("{{from}}").process("{{runner}}");

        template("run").errorHandler(noErrorHandler()).to(uri("prepare")).to(uri("pull")).to(uri("conclude"));

        retried(template("prepare")).process().body(Run.class, Run::prepare);

        retried(template("conclude")).process().body(Run.class, Run::conclude);

        // The order is the promise: a checkpoint comes only after its page is delivered or parked.
        template("pull").errorHandler(noErrorHandler())
                .loopDoWhile(exchange -> body(exchange, Run.class).hasMore())
                    .to(uri("read"))
                .process(exchange -> run(exchange).readAhead(threads))
                    .to(uri("deliver"))
                    .process().body(Run.class, Run::checkpoint)
                .end();

        retried(template("read")).process().body(Run.class, Run::fetch);
        // spotless:on
        delivering(threads);
        sending();
    }

    private void delivering(ExecutorService threads) {
        // spotless:off
        template("deliver").errorHandler(noErrorHandler())
                .process().body(Run.class, Run::admit)
                // One round, unless the load completes groups, which then leave a few at a time.
                .loopDoWhile(exchange -> run(exchange).hasRound())
                    .process().body(Run.class, Run::beginRound)
                    .to(uri("targets"))
                    .process().body(Run.class, Run::endRound)
                    .split().body(Run.class, Run::wholeRejections).to(uri("reject")).end()
                .end();

        template("targets").errorHandler(noErrorHandler())
                .loopDoWhile(exchange -> run(exchange).hasLeg())
                    .split().body(Run.class, Run::rejections).to(uri("reject")).end()
                    .process(exchange -> run(exchange).narrator().progress())
                    // Every lane ends before the run goes on or fails, so that a key's writes stay in order.
                    .choice().when().body(Run.class, Run::isConcurrent)
                        .split().body(Run.class, Run::lanes).executorService(threads).to(uri("lane")).end()
                    .endChoice().otherwise()
                        .split().body(Run.class, Run::lanes).to(uri("lane")).end()
                    .end()
                    .process().body(Run.class, Run::nextLeg)
                .end();

        template("lane").errorHandler(noErrorHandler())
            .split().body().stopOnException()
                .to(uri("send"))
                .process(exchange -> run(exchange).narrator().progress())
            .end();

        retried(template("lookup")).process().body(Runnable.class, Runnable::run);
        // spotless:on
    }

    private void sending() {
        // spotless:off
        // Redelivery repeats only the step that failed. As a route of its own, an attempt is repeated whole.
        retried(template("send")).to(uri("attempt"));

        template("attempt").errorHandler(noErrorHandler())
                .process(exchange -> run(exchange).heedStop())
                .process().body(Batch.class, Batch::beginAttempt)
                .process().body(Batch.class, Batch::lookUp)
                .filter().body(Batch.class, batch -> !batch.timeToSettle().isZero())
                    .process(exchange -> run(exchange).narrator().settling(body(exchange, Batch.class).timeToSettle()))
                    .delay().body(Batch.class, batch -> batch.timeToSettle().toMillis() + 1).syncDelayed().end()
                    .process().body(Batch.class, Batch::lookUp)
                .end()
                .process().body(Batch.class, Batch::write)
                .loopDoWhile(exchange -> body(exchange, Batch.class).pause().isPresent())
                    .delay().body(Batch.class, batch -> batch.pause().orElseThrow().toMillis()).syncDelayed().end()
                    .process().body(Batch.class, Batch::write)
                .end()
                .split().body(Batch.class, Batch::rejections).to(uri("reject")).end()
                .process().body(Batch.class, Batch::requireSettled);

        // Only this route has the channel, so that an outage is never taken for a bad record. Nor may it swallow a
        // failure to store the letter.
        template("reject").errorHandler(deadLetterChannel(uri("park")).deadLetterHandleNewException(false))
                .throwException(new RecordException("rejected"));

        template("park").errorHandler(noErrorHandler()).process().body(Rejections.class, Rejections::park);
        // spotless:on
    }

    private static ScenarioRunner runner(RouteTemplateContext given) {
        Function<String, Optional<String>> parameter =
                name -> Optional.ofNullable(given.getProperty(name)).map(Object::toString);
        return new ScenarioRunner(
                requireNonNull(given.getCamelContext()),
                new ProjectFolder(Path.of(parameter.apply("project").orElseThrow()), parameter.apply("env")),
                parameter.apply("scenario").orElseThrow());
    }

    static String uri(String name, String id) {
        return "direct:bactrian-" + name + "-" + id;
    }

    private static String uri(String name) {
        return uri(name, "{{id}}");
    }

    private RouteDefinition template(String name) {
        return routeTemplate(INNER + name)
                .templateParameter("id")
                .templateParameter("redeliveries")
                .templateParameter("delay")
                .from(uri(name));
    }

    private RouteDefinition retried(RouteDefinition route) {
        route.onException(TransientFailure.class)
                .onWhen(exchange -> failure(exchange).isWorthRetrying()
                        && failure(exchange)
                                .retryAfter()
                                .filter(wait -> wait.compareTo(Retry.LONGEST_WAIT) > 0)
                                .isEmpty())
                .maximumRedeliveries("{{redeliveries}}")
                .redeliveryDelay("{{delay}}")
                .maximumRedeliveryDelay(Retry.LONGEST_WAIT.toMillis())
                .useExponentialBackOff()
                .useCollisionAvoidance()
                .logExhausted(false)
                .onExceptionOccurred(RouteTemplates::beforeRetry);
        return route;
    }

    private static void beforeRetry(Exchange exchange) {
        Optional<Duration> asked = failure(exchange).retryAfter();
        asked.ifPresent(wait -> exchange.getMessage().setHeader(Exchange.REDELIVERY_DELAY, wait.toMillis()));
        run(exchange)
                .narrator()
                .failed(
                        failure(exchange),
                        requireNonNull(exchange.getMessage().getHeader(Exchange.REDELIVERY_COUNTER, Integer.class)));
    }

    private static TransientFailure failure(Exchange exchange) {
        return requireNonNull(exchange.getException(TransientFailure.class));
    }

    private static <T> T body(Exchange exchange, Class<T> type) {
        return requireNonNull(exchange.getMessage().getBody(type));
    }

    private static Run run(Exchange exchange) {
        return requireNonNull(exchange.getProperty(RUN, Run.class));
    }
}
