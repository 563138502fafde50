package io.bactrian.routes.workbench;

import io.bactrian.connectors.Assumption;
import io.bactrian.connectors.DoctorScope;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.RequestRefused;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.Verdict;
import io.bactrian.routes.Preview;
import io.bactrian.routes.project.Link;
import io.bactrian.routes.project.MappedFields;
import io.bactrian.routes.project.Project;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.Faults;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;

/** Tries, on one account, what its connector assumes, and then each source that the project reads from it. */
public final class Doctor {

    public record Result(String id, Message statement, Verdict verdict) {}

    private final Link link;
    private final CamelContext camel;
    private final List<Scenario> scenarios;
    private final Faults unloaded = new Faults();
    private boolean failed;

    public Doctor(Project project, String connection, CamelContext camel) {
        this.link = project.open(project.connection(connection));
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
        link.attach(camel);
        List<Scenario> reading = scenarios.stream()
                .filter(scenario -> scenario.input().link() == link && !scenario.isPushed())
                .toList();
        DoctorScope scope = new DoctorScope(
                mayWrite,
                reading.stream().map(scenario -> scenario.input().origin()).toList(),
                scenarios.stream()
                        .flatMap(scenario -> scenario.outputs().stream())
                        .filter(output -> output.link() == link)
                        .map(output -> new DoctorScope.MappedTarget(
                                output.target(), new MappedFields(output.allSteps()).outline()))
                        .toList());
        link.assumptions(scope).forEach(assumption -> results.accept(attempt(assumption)));
        reading.forEach(scenario -> results.accept(attempt(
                new Assumption("source", Message.of("check.source-can-read", scenario.name()), () -> read(scenario)))));
    }

    /** After a failure nothing more is tried, since a few wrong passwords can lock a user out. */
    private Result attempt(Assumption assumption) {
        Verdict verdict = new Verdict.NotTried(Message.of("check.earlier-trial-failed"), Message.NONE);
        try {
            verdict = failed ? verdict : assumption.trial().get();
        } catch (RequestRefused | RecordException | ConfigException e) {
            failed = assumption.id().equals("login");
            verdict = new Verdict.Differs(Message.from(e), Message.NONE);
        } catch (TransientFailure | FatalFailure e) {
            failed = true;
            verdict = new Verdict.Differs(Message.from(e), Message.NONE);
        }
        return new Result(assumption.id(), assumption.statement(), verdict);
    }

    private Verdict read(Scenario scenario) {
        return new Verdict.Holds(Message.of(
                "check.records-first-page",
                Preview.firstPage(scenario, camel, Optional.empty(), Optional.empty())
                        .rows()
                        .size()));
    }
}
