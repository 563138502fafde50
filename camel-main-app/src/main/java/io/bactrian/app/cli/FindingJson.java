package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.ledger.Finding;
import io.bactrian.ledger.FindingStore;
import io.bactrian.transforms.message.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open finding in JSON. */
record FindingJson(
        long id,
        String scenario,
        String kind,
        String key,
        String sourceKey,
        Message detail,
        @Nullable String found) {

    static FindingJson of(FindingStore.Stored stored, CommandSession session) {
        Finding finding = stored.finding();
        return new FindingJson(
                stored.id(),
                stored.scenario(),
                CommonMessages.of(finding.kind()),
                finding.shownKey(),
                finding.sourceKey(),
                finding.detail(),
                session.isoTime(Optional.of(stored.foundAt())));
    }
}
