package io.bactrian.routes.schedule;

import io.bactrian.routes.ScenarioRoutes;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.quartz.QuartzComponent;
import org.quartz.JobExecutionContext;
import org.quartz.SchedulerException;
import org.quartz.listeners.JobListenerSupport;

/**
 * Makes a Quartz job wait while routes are added. Camel schedules the job before its route exists, and a job that finds no
 * route loses its tick or never fires again.
 */
public final class QuartzRouteGuard extends JobListenerSupport {
    private QuartzRouteGuard() {}

    public static void install(CamelContext camel) {
        try {
            camel.getComponent("quartz", QuartzComponent.class)
                    .getScheduler()
                    .getListenerManager()
                    .addJobListener(new QuartzRouteGuard());
        } catch (SchedulerException e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    @Override
    public String getName() {
        return "bactrian";
    }

    @Override
    public void jobToBeExecuted(JobExecutionContext job) {
        synchronized (ScenarioRoutes.CHANGING_ROUTES) {
            getLog().trace("{} is due", job.getTrigger().getKey());
        }
    }
}
