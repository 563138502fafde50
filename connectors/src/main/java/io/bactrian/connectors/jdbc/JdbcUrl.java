package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** @param address which database it is, with no secret and no setting that leaves it the same database */
record JdbcUrl(String text, String scheme, String address) {
    private static final Pattern FORM = Pattern.compile("jdbc:([a-z0-9]+):.+", Pattern.DOTALL);
    private static final Pattern PARAMETER = Pattern.compile("[?&;#]([^=?&;#]+)=(\\{[^}]*}|[^&;]*)");
    private static final Pattern LOGIN = Pattern.compile("(?:(?<=//)[^/:@;?]*:|(?<=thin:)[^/@]*/)([^@]*)(?=@)");
    private static final Pattern CHOOSES_DATA =
            Pattern.compile("(?i)database(name)?|instancename|servername|(current)?schema|zookeepernamespace");
    private static final String SQLITE = "jdbc:sqlite:";

    static JdbcUrl of(Settings setting, ConnectionContext context) {
        String text = setting.text().strip();
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw setting.error("sql.must-jdbc-address-such");
        }
        LOGIN.matcher(text).results().forEach(login -> context.secrets().add(login.group(1)));
        String address = PARAMETER.matcher(LOGIN.matcher(text).replaceFirst("")).replaceAll(parameter -> {
            if (SecretMasker.isTelling(parameter.group(1))) {
                context.secrets().add(parameter.group(2).replaceAll("^\\{|}$", ""));
            }
            return CHOOSES_DATA.matcher(parameter.group(1)).matches()
                    ? Matcher.quoteReplacement(parameter.group())
                    : "";
        });
        return new JdbcUrl(text.startsWith(SQLITE) ? inProject(text, setting, context) : text, form.group(1), address);
    }

    /** A relative file is the project's, wherever the command was typed. */
    private static String inProject(String url, Settings setting, ConnectionContext context) {
        String[] parts = url.substring(SQLITE.length()).split("(?=\\?)", 2);
        if (parts[0].isEmpty() || parts[0].contains(":memory:")) {
            throw setting.error("sql.must-name-file-database");
        }
        String options = parts.length == 2 ? parts[1] : "";
        return parts[0].startsWith("file:")
                ? url
                : SQLITE + context.folder().toAbsolutePath().resolve(parts[0]).toUri() + options;
    }

    @Override
    public String toString() {
        return address;
    }
}
