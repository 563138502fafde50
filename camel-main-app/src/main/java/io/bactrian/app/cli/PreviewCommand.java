package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.preview.Preview;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.LookupCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "preview", description = "Show source records beside what would be sent. Writes nothing.")
public final class PreviewCommand implements CommandAction {
    private static final int WIDEST_SOURCE_CELL = 48;

    private record RecordView(
            String key,
            String targetKey,
            String state,
            Object source,
            @Nullable Object sent,
            @Nullable Message reason) {}

    private record View(String scenario, List<RecordView> records, List<String> fieldsNeverFound) {}

    @Parameters(paramLabel = "NAME", description = "The scenario.")
    private String name = "";

    @Mixin
    private final TimeSpanOptions span = new TimeSpanOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = PositiveNumberConverter.class,
            description = "Records of the first page to show; by default one of each kind, or all with --json.")
    private @Nullable Integer limit;

    @Option(
            names = "--sample",
            paramLabel = "FILE",
            description = "Take the source records from this JSON file, and do not call the source.")
    private @Nullable Path sample;

    @Override
    public ExitCode perform(CommandSession session) {
        Scenario scenario = session.project().scenario(name);
        CamelContext camel = session.startCamel(List.of(scenario));
        Preview.Sample given = sample == null
                ? Preview.firstPage(scenario, camel, span.from(scenario.zone()), span.to(scenario.zone()))
                : Preview.Sample.of(SampleRecordsReader.read(sample, session));
        Preview preview = Preview.of(scenario, camel, given, new LookupCache(Runnable::run));
        List<RecordView> records =
                preview.records().stream().map(PreviewCommand::view).toList();
        Map<String, List<RecordView>> byState = records.stream()
                .collect(Collectors.groupingBy(RecordView::state, LinkedHashMap::new, Collectors.toList()));
        List<RecordView> first =
                limit == null ? records : records.stream().limit(limit).toList();
        CommandOutput output = session.output();
        List<Message> lines = new ArrayList<>();
        (limit == null ? byState.values().stream().map(kind -> kind.get(0)).toList() : first)
                .forEach(record -> lines.addAll(sideBySide(record, output)));
        String page = preview.window()
                .map(read ->
                        output.label("label.first-page-changes", session.time(read.start()), session.time(read.end())))
                .orElse(output.label(sample == null ? "label.the-first-page" : "label.the-sample"));
        String counts = byState.entrySet().stream()
                .map(kind -> output.label(
                        "label.and-so-many", kind.getValue().size(), output.say(CommonMessages.label(kind.getKey()))))
                .collect(Collectors.joining());
        String summary = records.size() == 1 ? "label.record-nothing-written" : "label.records-nothing-written";
        lines.add(Message.of(summary, page, records.size(), counts));
        lines.addAll(CommonMessages.neverFound(preview.fieldsNeverFound()));
        output.answer(new View(scenario.name(), first, preview.fieldsNeverFound()), lines);
        return ExitCode.DONE;
    }

    private static RecordView view(MappedRecord mapped) {
        Message reason = mapped.verdict() instanceof MappedRecord.Failed failed ? failed.reason() : null;
        String otherwise = reason == null ? "filtered" : "dead";
        return new RecordView(
                mapped.sourceKey(),
                mapped.targetKey().value(),
                mapped.send().isPresent() ? "mapped" : otherwise,
                Row.fromJson(mapped.source().json()).fields(),
                mapped.send().map(send -> send.row().fields()).orElse(null),
                reason);
    }

    private static List<Message> sideBySide(RecordView record, CommandOutput output) {
        List<String> left = fields(record.source());
        Message reason = record.reason() == null ? Message.of("label.filter-drops") : record.reason();
        List<String> right =
                record.sent() == null ? List.of(output.label("label.nothing", reason)) : fields(record.sent());
        String heading = output.label("label.column-source-record", record.key());
        TextTable table = new TextTable().row(heading, "| " + output.label("label.column-would-be-sent"));
        for (int line = 0; line < Math.max(left.size(), right.size()); line++) {
            table.row(
                    line < left.size() ? StringUtils.abbreviate(output.clean(left.get(line)), WIDEST_SOURCE_CELL) : "",
                    "| " + (line < right.size() ? right.get(line) : ""));
        }
        return table.row("").lines();
    }

    /** With values in JSON, so that "1" and 1 look different. */
    private static List<String> fields(Object record) {
        return Row.of((Map<?, ?>) record).flat().entrySet().stream()
                .map(field -> field.getKey() + ": " + Json.keep(field.getValue()))
                .toList();
    }
}
