package io.bactrian.ledger;

import java.util.List;
import java.util.Optional;

/** The people who may sign in to the console. */
public final class UserStore {
    /** Each may do all that those before it may. */
    public enum Role {
        VIEWER,
        OPERATOR,
        ADMIN;

        public boolean includes(Role other) {
            return compareTo(other) >= 0;
        }
    }

    public record User(String name, Role role, String passwordHash) {}

    private final LedgerDatabase database;

    UserStore(LedgerDatabase database) {
        this.database = database;
    }

    public List<User> all() {
        return database.list(
                row -> new User(row.getString(1), Role.valueOf(row.getString(2)), row.getString(3)),
                "select name, role, password_hash from console_user order by name");
    }

    /** In any letter case and width. */
    public Optional<User> find(String name) {
        return all().stream()
                .filter(user -> BusinessNumbers.normalize(user.name).equals(BusinessNumbers.normalize(name)))
                .findFirst();
    }

    public void add(User user) {
        database.update("insert into console_user values (?, ?, ?)", user.name, user.role, user.passwordHash);
    }

    public void changePassword(String name, String passwordHash) {
        database.update("update console_user set password_hash = ? where name = ?", passwordHash, name);
    }

    public void remove(String name) {
        database.update("delete from console_user where name = ?", name);
    }
}
