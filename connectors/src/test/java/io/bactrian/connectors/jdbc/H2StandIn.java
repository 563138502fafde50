package io.bactrian.connectors.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes the address of a database that cannot run here, and passes the SQL on to H2 in that database's mode. This shows
 * what a dialect decides and that its SQL is plausible, and not what the real server does.
 */
public final class H2StandIn extends org.h2.Driver {
    /** H2 has one collation for a whole database. */
    private static final Pattern COLLATION = Pattern.compile(" collate \\w+");

    /** Every statement, as the dialect wrote it. */
    static final List<String> STATEMENTS = new ArrayList<>();

    static String url = "";
    /** An insert of the text "refuse me" rolls the whole transaction back, and fails with this. */
    static SQLException refusal = new SQLException();
    /** In place of H2's own error. */
    static Optional<SQLException> missingTable = Optional.empty();
    /** A character that is replaced in every parameter. */
    static String lacking = "";
    /** Before 12, a batch gives no counts. */
    static int version;

    static void reset(String options) {
        url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;" + options;
        missingTable = Optional.empty();
        lacking = "";
        version = 19;
        STATEMENTS.clear();
    }

    @Override
    public boolean acceptsURL(String any) {
        return true;
    }

    @Override
    public Connection connect(String any, Properties properties) throws SQLException {
        Connection h2 = super.connect(url, new Properties());
        return wrap(Connection.class, h2, h2);
    }

    private static <T> T wrap(Class<T> type, Object real, Connection h2) {
        List<Object> bound = new ArrayList<>();
        return type.cast(Proxy.newProxyInstance(
                H2StandIn.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    String name = method.getName();
                    if (name.matches("execute|executeQuery|prepareStatement") && arguments != null) {
                        STATEMENTS.add((String) arguments[0]);
                        arguments[0] = COLLATION.matcher((String) arguments[0]).replaceAll("");
                    } else if (name.equals("setObject")) {
                        bound.add(arguments[1]);
                        arguments[1] = arguments[1] instanceof String text && !lacking.isEmpty()
                                ? text.replace(lacking, "?")
                                : arguments[1];
                    } else if (name.equals("executeBatch") && bound.contains("refuse me")) {
                        h2.rollback();
                        throw new BatchUpdateException(
                                refusal.getMessage(), refusal.getSQLState(), refusal.getErrorCode(), new int[0]);
                    }
                    return reply(method, invoke(real, method, arguments), h2);
                }));
    }

    private static Object invoke(Object real, Method method, Object[] arguments) throws Throwable {
        try {
            Object reply = method.invoke(real, arguments);
            if (reply instanceof String name
                    && method.getName().equals("getColumnTypeName")
                    && name.matches("CHARACTER VARYING|VARCHAR.*")) {
                // H2 has one type for both. A short one stands for a varchar.
                return ((ResultSetMetaData) real).getPrecision((Integer) arguments[0]) < 100 ? "varchar" : "nvarchar";
            }
            return reply;
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof SQLException error
                            && SqlErrorClassifier.state(error).startsWith("42S0")
                    ? missingTable.orElse(error)
                    : e.getCause();
        }
    }

    private static Object reply(Method method, Object reply, Connection h2) {
        if (reply instanceof int[] counts && version < 12) {
            Arrays.fill(counts, Statement.SUCCESS_NO_INFO);
        }
        if (method.getName().equals("getDatabaseMajorVersion")) {
            return version;
        }
        return Stream.of(Statement.class, DatabaseMetaData.class, ResultSet.class, ResultSetMetaData.class)
                        .anyMatch(type -> type.isAssignableFrom(method.getReturnType()))
                ? wrap(method.getReturnType(), reply, h2)
                : reply;
    }
}
