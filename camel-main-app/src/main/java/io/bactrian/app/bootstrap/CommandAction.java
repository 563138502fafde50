package io.bactrian.app.bootstrap;

/** A command, with its arguments parsed. */
public interface CommandAction {
    ExitCode perform(CommandSession session);
}
