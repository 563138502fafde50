package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.List;

/**
 * What {@code doctor} may do on an account.
 *
 * @param mayWrite whether it may make one record, named with {@link #MARK}, and remove it again
 * @param sources the project's, on this connection; likewise its targets
 */
public record DoctorOptions(boolean mayWrite, List<RecordOrigin> sources, List<MappedTarget> targets) {
    public static final String MARK = "BACTRIAN_DOCTOR";

    /** @param outline a record with every name that the steps give; a value is null unless it is a constant */
    public record MappedTarget(Target target, Row outline) {}

    public DoctorOptions(boolean mayWrite) {
        this(mayWrite, List.of(), List.of());
    }
}
