package io.bactrian.routes.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.component.quartz.QuartzComponent;
import org.apache.camel.component.quartz.QuartzEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.quartz.Scheduler;

class QuartzRouteGuardTest {
    @Test
    void aTickThatIsDueBeforeItsRouteExistsReachesTheRoute() throws Exception {
        try (CamelContext camel = new DefaultCamelContext()) {
            camel.start();
            QuartzRouteGuard.install(camel);
            Scheduler quartz =
                    camel.getComponent("quartz", QuartzComponent.class).getScheduler();
            CompletableFuture<Boolean> ticked = new CompletableFuture<>();

            Supplier<Endpoint> firedAlready = () -> {
                QuartzEndpoint hourly = camel.getEndpoint(
                        "quartz:hourly?trigger.repeatInterval=3600000&trigger.repeatCount=-1&triggerStartDelay=0",
                        QuartzEndpoint.class);
                await().until(() -> quartz.getTrigger(hourly.getTriggerKey()).getPreviousFireTime() != null);
                return hourly;
            };

            TriggerRoutes.start(camel, firedAlready, exchange -> ticked.complete(true));

            assertThat(ticked).succeedsWithin(Duration.ofSeconds(30));
        }
    }
}
