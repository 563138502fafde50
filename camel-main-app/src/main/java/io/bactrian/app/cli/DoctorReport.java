package io.bactrian.app.cli;

import io.bactrian.app.export.DoctorResultRow;
import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.routes.check.DoctorCheckRunner;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What {@code doctor} found, with the outline of each call, fit to leave the company: no secret, address, account or value. */
final class DoctorReport {
    private static final Pattern HOST = Pattern.compile("//(?:[^/@]*@)?([^/:;?]+)");
    private static final List<String> ACCOUNT_SETTINGS =
            List.of("url", "host", "user", "acctId", "appKey", "appId", "database");

    private final SecretMasker secrets;
    private final SecretMasker account = new SecretMasker();
    private final List<String> lines = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();

    DoctorReport(Settings connection, SecretMasker secrets) {
        this.secrets = secrets;
        ACCOUNT_SETTINGS.stream()
                .flatMap(name -> connection.find(name).stream())
                .map(setting -> account.add(setting.text()))
                .forEach(text -> HOST.matcher(text).results().forEach(host -> account.add(host.group(1))));
        lines.add("Bactrian " + getClass().getPackage().getImplementationVersion() + ", Java " + Runtime.version()
                + ", " + System.getProperty("os.name"));
        lines.add("A connection of type " + connection.require("type").text() + ", tried at "
                + Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    void addCall(String outline) {
        calls.add(outline.indent(4).stripTrailing());
    }

    /** With the calls that were made since the last. */
    void add(DoctorCheckRunner.Result result) {
        DoctorResultRow view = DoctorResultRow.of(result);
        lines.addAll(List.of("", view.result() + ": " + view.statement() + " (" + view.id() + ")"));
        // A refusal may name an order or a person. The outline of the call has its code.
        String evidence = view.evidence().toString();
        boolean holds = result.verdict() instanceof DoctorCheckResult.Holds;
        lines.add("    " + (holds ? evidence : StringUtils.substringBefore(evidence, ": ")));
        lines.addAll(calls);
        calls.clear();
    }

    void writeTo(Path file) {
        try {
            Files.write(
                    file, lines.stream().map(secrets::mask).map(account::mask).toList(), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new FatalFailure("cli.cannot-write", file, Message.from(e));
        }
    }
}
