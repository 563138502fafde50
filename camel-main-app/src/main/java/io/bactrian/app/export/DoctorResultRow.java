package io.bactrian.app.export;

import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.routes.check.DoctorCheckRunner;
import io.bactrian.transforms.message.Message;

/** One line of what {@code doctor} found. */
public record DoctorResultRow(String id, Message statement, String result, Message evidence, Message cure) {
    private static final String HOLDS = "holds";
    private static final String DIFFERS = "differs";

    public static DoctorResultRow of(DoctorCheckRunner.Result tried) {
        if (tried.verdict() instanceof DoctorCheckResult.Differs differs) {
            return new DoctorResultRow(tried.id(), tried.statement(), DIFFERS, differs.evidence(), differs.cure());
        }
        if (tried.verdict() instanceof DoctorCheckResult.NotTried left) {
            return new DoctorResultRow(tried.id(), tried.statement(), "not tried", left.reason(), left.cure());
        }
        Message evidence = ((DoctorCheckResult.Holds) tried.verdict()).evidence();
        return new DoctorResultRow(tried.id(), tried.statement(), HOLDS, evidence, Message.NONE);
    }

    public boolean holds() {
        return result.equals(HOLDS);
    }

    public boolean differs() {
        return result.equals(DIFFERS);
    }
}
