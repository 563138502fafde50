package io.bactrian.app.console.pages;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleSession;
import io.bactrian.app.console.web.FieldException;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.console.web.Passwords;
import io.bactrian.ledger.UserStore;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;

/** The user's own role and password. */
public record AccountPage(ConsoleRequest request) {
    private static final int SHORTEST_PASSWORD = 10;

    public ConsoleResponse show() {
        ConsoleSession session = request.session();
        DomContent form = Form.post(request, "/account")
                .password("password", "console.old-password", "current-password")
                .password("new", "console.new-password", "new-password")
                .password("again", "console.new-password-again", "new-password")
                .mainButton("console.change-password")
                .hint(request.t("console.sign-in-again"))
                .render();
        return new ConsoleResponse.Screen(
                session.user(),
                HtmlWidgets.card(
                        session.user() + " · " + request.t(session.role()),
                        session.isToken()
                                ? HtmlWidgets.quiet(request.t(
                                        "console.token-has-no-name",
                                        request.project().folder().command("user add", "NAME") + " --role operator"))
                                : form));
    }

    public ConsoleResponse changePassword() {
        String chosen = request.required("new");
        if (chosen.length() < SHORTEST_PASSWORD) {
            throw new FieldException("new", Message.of("console.password-is-short", SHORTEST_PASSWORD));
        }
        if (!chosen.equals(request.value("again"))) {
            throw new FieldException("again", Message.of("console.passwords-differ"));
        }
        UserStore.User user = request.console().auth().check(request.session().user(), request.required("password"));
        request.log("", Message.of("console.change-password"));
        request.ledger().users().changePassword(user.name(), Passwords.hash(chosen));
        // Every sign-in with the old password has now ended, this one too.
        return new ConsoleResponse.Redirect("/");
    }
}
