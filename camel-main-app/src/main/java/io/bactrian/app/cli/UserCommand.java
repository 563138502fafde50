package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.app.console.web.ConsoleSession;
import io.bactrian.app.console.web.Passwords;
import io.bactrian.ledger.ActionLog;
import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.ledger.UserStore;
import io.bactrian.ledger.UserStore.Role;
import io.bactrian.routes.config.PromotedScenarios;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Add, list or remove the people who may sign in to the console.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {UserCommand.Add.class, UserCommand.ListAll.class, UserCommand.Remove.class})
public final class UserCommand {
    private record View(String name, String role) {
        static View of(UserStore.User user) {
            return new View(user.name(), CommonMessages.of(user.role()));
        }
    }

    private static void log(CommandSession session, Message action) {
        session.ledger().actions().add(new ActionLog.Action(Instant.now(), PromotedScenarios.systemUser(), "", action));
    }

    @Command(name = "add", description = "Add a user, and show the first password.")
    static final class Add implements CommandAction {
        private record Added(String name, String role, String password) {}

        @Parameters(paramLabel = "NAME", description = "The name to sign in with.")
        private String name = "";

        @Option(
                names = "--role",
                paramLabel = "ROLE",
                required = true,
                description = "viewer looks, operator also runs and mends, admin also changes scenarios.")
        private String role = "";

        @Override
        public ExitCode perform(CommandSession session) {
            Role chosen = Optional.ofNullable(EnumUtils.getEnumIgnoreCase(Role.class, role))
                    .orElseThrow(() -> new ConfigException("user.no-such-role"));
            String clean = BusinessNumbers.clean(name);
            if (!clean.matches("[\\p{L}\\d][\\p{L}\\d ._@·-]{0,49}")
                    || clean.equalsIgnoreCase(ConsoleSession.TOKEN_USER)) {
                throw new ConfigException("user.bad-name");
            }
            session.ledger().users().find(clean).ifPresent(known -> {
                throw new ConfigException("user.exists", known.name(), session.command("user remove", known.name()));
            });
            String password = Passwords.generate();
            session.ledger().users().add(new UserStore.User(clean, chosen, Passwords.hash(password)));
            log(session, Message.of("user.was-added", clean, Message.state(chosen)));
            session.output()
                    .answer(
                            new Added(clean, CommonMessages.of(chosen), password),
                            Message.of("user.password-is", clean, password),
                            Message.of("user.shown-once"));
            return ExitCode.DONE;
        }
    }

    @Command(name = "list", description = "List the users.")
    static final class ListAll implements CommandAction {
        @Override
        public ExitCode perform(CommandSession session) {
            List<UserStore.User> users = session.ledger().users().all();
            TextTable table = session.output().table("user.column-name", "user.column-role");
            users.forEach(user -> table.row(user.name(), session.output().state(user.role())));
            session.output()
                    .answer(
                            users.stream().map(View::of).toList(),
                            users.isEmpty() ? List.of(Message.of("user.none")) : table.lines());
            return ExitCode.DONE;
        }
    }

    @Command(name = "remove", description = "Remove a user, who is signed out at once.")
    static final class Remove implements CommandAction {
        @Parameters(paramLabel = "NAME", description = "The user.")
        private String name = "";

        @Override
        public ExitCode perform(CommandSession session) {
            UserStore users = session.ledger().users();
            UserStore.User user = users.find(name)
                    .orElseThrow(() -> new ConfigException(
                            "user.no-such-user",
                            name,
                            SpellingSuggester.suggest(
                                    name,
                                    users.all().stream()
                                            .map(UserStore.User::name)
                                            .toList())));
            users.remove(user.name());
            Message removed = Message.of("user.was-removed", user.name());
            log(session, removed);
            session.output().answer(View.of(user), removed);
            return ExitCode.DONE;
        }
    }
}
