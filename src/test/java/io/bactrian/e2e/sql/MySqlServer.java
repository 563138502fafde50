package io.bactrian.e2e.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.Db;
import io.bactrian.e2e.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** A new MySQL with its own certificate, from the installation that -Dmysql=DIR names. */
public record MySqlServer(Process process, int port, Path data) implements AutoCloseable {
    public static MySqlServer start(Path folder) throws IOException, InterruptedException {
        int port = Ports.free();
        assertThat(mysqld(folder, "--initialize-insecure").waitFor())
                .as("MySQL is initialized")
                .isZero();
        // With no strict mode, so that only Bactrian stands between a bad value and the table.
        MySqlServer server = new MySqlServer(
                mysqld(
                        folder,
                        "--port=" + port,
                        "--bind-address=127.0.0.1",
                        "--socket=mysql.sock",
                        "--mysqlx=off",
                        "--sql-mode="),
                port,
                folder.resolve("data"));
        await().atMost(Duration.ofMinutes(1))
                .failFast("MySQL has stopped", () -> !server.process.isAlive())
                .ignoreExceptions()
                .untilAsserted(() -> server.as("root", "", "").execute("create database dw"));
        return server;
    }

    private static Process mysqld(Path folder, String... options) throws IOException {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("mysql"), "bin", "mysqld")
                                                .toString(),
                                        "--no-defaults",
                                        "--user=" + System.getProperty("user.name"),
                                        "--datadir=" + folder.resolve("data"),
                                        "--skip-log-bin",
                                        "--innodb-flush-log-at-trx-commit=0"),
                                Stream.of(options))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile())
                .start();
    }

    public Db as(String user, String password, String database) {
        return new Db("jdbc:mariadb://127.0.0.1:" + port + "/" + database + "?sslMode=trust", user, password);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
