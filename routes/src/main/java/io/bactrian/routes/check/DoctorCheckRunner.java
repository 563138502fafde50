package io.bactrian.routes.check;

import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.RequestRefusedFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.routes.config.MappedFieldNames;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.preview.Preview;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.ConfigException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;

/** Tries, on one account, what its connector assumes, and then each source that the project reads from it. */
public final class DoctorCheckRunner {

    public record Result(String id, Message statement, DoctorCheckResult verdict) {}

    private final NamedConnection connection;
    private final CamelContext camel;
    private final List<Scenario> scenarios;
    private final ConfigErrors unloaded = new ConfigErrors();
    private boolean failed;

    public DoctorCheckRunner(Project project, String connection, CamelContext camel) {
        this.connection = project.open(project.connection(connection));
        this.camel = camel;
        this.scenarios = project.scenarioNames().stream()
                .flatMap(name -> unloaded.attempt(() -> project.scenario(name)).stream())
                .toList();
    }

    /** The faults of the scenarios that were left out for them. */
    public List<Message> faults() {
        return unloaded.all();
    }

    /** Whether a trial could not be made, as after a refused login. */
    public boolean hasFailed() {
        return failed;
    }

    public void run(boolean mayWrite, Consumer<Result> results) {
        connection.attach(camel);
        List<Scenario> reading = scenarios.stream()
                .filter(scenario -> scenario.input().connection() == connection && !scenario.isPushed())
                .toList();
        DoctorOptions scope = new DoctorOptions(
                mayWrite,
                reading.stream().map(scenario -> scenario.input().origin()).toList(),
                scenarios.stream()
                        .flatMap(scenario -> scenario.outputs().stream())
                        .filter(output -> output.connection() == connection)
                        .map(output -> new DoctorOptions.MappedTarget(
                                output.target(), new MappedFieldNames(output.allSteps()).outline()))
                        .toList());
        connection.assumptions(scope).forEach(assumption -> results.accept(attempt(assumption)));
        reading.forEach(scenario -> results.accept(attempt(new DoctorCheck(
                "source", Message.of("check.source-can-read", scenario.name()), () -> read(scenario)))));
    }

    /** After a failure nothing more is tried, since a few wrong passwords can lock a user out. */
    private Result attempt(DoctorCheck assumption) {
        DoctorCheckResult verdict =
                new DoctorCheckResult.NotTried(Message.of("check.earlier-trial-failed"), Message.NONE);
        try {
            verdict = failed ? verdict : assumption.trial().get();
        } catch (RequestRefusedFailure | RecordException | ConfigException e) {
            failed = assumption.id().equals("login");
            verdict = new DoctorCheckResult.Differs(Message.from(e), Message.NONE);
        } catch (TransientFailure | FatalFailure e) {
            failed = true;
            verdict = new DoctorCheckResult.Differs(Message.from(e), Message.NONE);
        }
        return new Result(assumption.id(), assumption.statement(), verdict);
    }

    private DoctorCheckResult read(Scenario scenario) {
        int size = Preview.sizeOfFirstPage(scenario, camel);
        return new DoctorCheckResult.Holds(Message.of("check.records-first-page", size));
    }
}
