package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.Finder;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.camel.CamelContext;

/** One account on an outside system. Its sources and targets share its session. */
public interface Connection {
    /** Called once, before the first read or write. Checking a project needs no Camel. */
    default void attach(CamelContext camel) {}

    default Origin source(Settings settings) {
        throw settings.error("names a connection that cannot be read from");
    }

    default Finder finder(Settings lookup, Finder.Question question) {
        throw lookup.error("names a connection that cannot be looked in");
    }

    default Notifier notifier(Settings reference) {
        throw reference.error("must name a connection of type dingtalk, wecom, feishu or mail");
    }

    default CallQueue queue(Settings reference) {
        throw reference.error("must name a connection of type kafka");
    }

    /** How to reach a database that is to hold the ledger. */
    default JdbcLogin postgres(Settings reference) {
        throw reference.error("must name a connection of type jdbc, to PostgreSQL");
    }

    /** What {@code doctor} tries, in this order. Making the list calls nobody. */
    default List<Assumption> assumptions(DoctorScope scope) {
        return List.of();
    }

    /** Of its own Camel component, which a scenario's routes then call. Nothing if it has none. */
    default Optional<String> endpointUri(Settings sourceOrTarget) {
        return Optional.empty();
    }

    /** For a {@code to} step: sends one record, and gives the reply. */
    default UnaryOperator<Row> processor(Settings uri) {
        throw uri.error("must be a Camel URI, such as direct:enrich");
    }

    default Target target(Settings settings) {
        throw settings.error("names a connection that cannot be written to");
    }
}
