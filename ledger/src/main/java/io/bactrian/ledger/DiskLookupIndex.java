package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteDataSource;

/** Texts filed under keys, in a file that SQLite deletes by itself. The heap does not grow with them. */
public final class DiskLookupIndex implements AutoCloseable {
    /** A key that has more is of no use to a look-up. */
    private static final int MOST_VALUES = 100;

    private final Connection connection;
    private final PreparedStatement insert;
    private final PreparedStatement select;

    public DiskLookupIndex() {
        SQLiteDataSource sqlite = new SQLiteDataSource();
        sqlite.setUrl("jdbc:sqlite:");
        sqlite.getConfig().setGetGeneratedKeys(false);
        try {
            connection = sqlite.getConnection();
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute("create temporary table entry (key text, value text)");
                statement.execute("create index entry_key on entry (key)");
            }
            insert = connection.prepareStatement("insert into entry values (?, ?)");
            select = connection.prepareStatement("select distinct value from entry where key = ? limit " + MOST_VALUES);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public void put(String key, String value) {
        try {
            insert.setString(1, key);
            insert.setString(2, value);
            insert.executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Each value once. */
    public List<String> get(String key) {
        try {
            select.setString(1, key);
            List<String> values = new ArrayList<>();
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static LedgerException failure(SQLException cause) {
        return new LedgerException("storage.look-up-cannot-use", Message.from(cause));
    }
}
