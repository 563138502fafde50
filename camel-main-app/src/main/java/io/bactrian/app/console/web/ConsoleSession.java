package io.bactrian.app.console.web;

import io.bactrian.ledger.UserStore.Role;
import java.time.Instant;
import java.util.Queue;

/**
 * Who is asking: one browser's sign-in, or one call with the token.
 *
 * @param passwordHash as it was at sign-in; empty for the token
 * @param proof that a form came from one of our own pages; empty for a call with the token
 * @param notices to be shown once, on the next page
 */
public record ConsoleSession(
        String user,
        Role role,
        String passwordHash,
        String proof,
        Instant ends,
        Queue<ConsoleResponse.Notice> notices) {
    /** The name under which the token's actions are recorded. */
    public static final String TOKEN_USER = "token";

    public boolean isToken() {
        return passwordHash.isEmpty();
    }
}
