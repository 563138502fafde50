package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;
import java.util.function.Supplier;

/**
 * Something that a connector takes to be true of the other system, and a way to try it on the user's own account.
 *
 * @param id a short name, for reports
 * @param trial may throw the connector's failures, and then no later one is tried
 */
public record DoctorCheck(String id, Message statement, Supplier<DoctorCheckResult> trial) {}
