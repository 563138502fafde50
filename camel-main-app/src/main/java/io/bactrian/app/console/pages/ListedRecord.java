package io.bactrian.app.console.pages;

import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTrace;
import io.bactrian.ledger.RunStore;
import io.bactrian.routes.lookup.RecordContent;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * A record as a line of a list, with secrets masked.
 *
 * @param sent as it was last mapped, or its row in the table
 */
record ListedRecord(RecordTrace trace, Optional<Row> read, Optional<Row> sent) {
    static ListedRecord of(RecordTrace trace, SecretMasker secrets) {
        return new ListedRecord(
                trace,
                RecordContent.asRead(trace, secrets).map(Row::fromJson),
                trace.lastSent().flatMap(RecordHistoryEvent::sent).map(Row::fromJson));
    }

    List<Row> contents() {
        return Stream.concat(read.stream(), sent.stream()).toList();
    }

    /** @param records the name of a scenario, or of its parts */
    static String scenarioOf(String records) {
        return Strings.CS.removeEnd(records, RunStore.PARTS);
    }

    static String numberIn(List<Row> contents, String otherwise) {
        return contents.stream()
                .flatMap(row -> BusinessNumbers.of(row).stream())
                .findFirst()
                .orElse(otherwise);
    }

    /** What people know it by. A source key is often an inner id. */
    String number() {
        return Optional.of(trace.record().targetKey().value())
                .filter(key -> !key.isEmpty())
                .or(() -> trace.record().letter().map(DeadLetter::number))
                .orElseGet(() -> numberIn(contents(), trace.record().sourceKey()));
    }

    boolean isPart() {
        return trace.isPart();
    }

    /** One that is unchanged is as much in the target as one that was just delivered. */
    RecordStatus state() {
        RecordStatus state = trace.record().lastRead().orElseThrow().state();
        return state == RecordStatus.UNCHANGED ? RecordStatus.DELIVERED : state;
    }

    Optional<RecordHistoryEvent> lastEvent() {
        return trace.events().stream()
                .filter(event -> event.kind() != RecordHistoryEvent.Kind.NOTE)
                .reduce((earlier, later) -> later);
    }

    Message detail() {
        return trace.record()
                .letter()
                .map(DeadLetter::reason)
                .or(() -> lastEvent().map(RecordHistoryEvent::detail))
                .orElse(Message.NONE);
    }

    DomContent link() {
        return HtmlWidgets.recordLink(number(), trace.scenario(), trace.record().sourceKey());
    }

    static DataTable<ListedRecord> columns(ConsoleRequest request, DataTable<ListedRecord> table) {
        return table.brief("console.number", ListedRecord::link)
                .brief("label.status-heading", record -> HtmlWidgets.badge(request, record.state()))
                .text("label.time", record -> request.when(record.lastEvent().map(RecordHistoryEvent::at)))
                .wide(
                        "console.what-happened",
                        record -> text(StringUtils.abbreviate(request.say(record.detail()), 300)));
    }
}
