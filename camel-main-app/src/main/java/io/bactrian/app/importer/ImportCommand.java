package io.bactrian.app.importer;

import picocli.CommandLine.Command;

@Command(
        name = "import",
        description = "Print a scenario for a job of another product.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = QeasyImportCommand.class)
public final class ImportCommand {}
