package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;

/** What the trial of an assumption showed. A server's words may follow a colon. A report for others leaves those out. */
public sealed interface DoctorCheckResult {
    DoctorCheckResult NEEDS_WRITE =
            new NotTried(Message.of("connector.needs-write"), Message.of("connector.add-write-makes-removes"));

    record Holds(Message evidence) implements DoctorCheckResult {}

    record Differs(Message evidence, Message cure) implements DoctorCheckResult {}

    record NotTried(Message reason, Message cure) implements DoctorCheckResult {}
}
