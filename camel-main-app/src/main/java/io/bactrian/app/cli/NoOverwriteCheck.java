package io.bactrian.app.cli;

import io.bactrian.transforms.settings.ConfigException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a command is to make. None is ever replaced. */
final class NoOverwriteCheck {
    private NoOverwriteCheck() {}

    /** Asked before the work begins. */
    static Path require(Path file) {
        if (Files.exists(file)) {
            throw new ConfigException("cli.exists-never-replaced-put", file.toAbsolutePath());
        }
        if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new ConfigException("cli.no-folder", file.toAbsolutePath().getParent());
        }
        return file;
    }
}
