package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedLedgerTest extends ServiceContract {
    @Override
    LedgerStore store() {
        return new SqliteLedgerStore(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100})
    void aDamagedOrEmptiedFileIsRefusedAndLeftAsItIs(int words) throws IOException {
        ledger.close();
        Files.writeString(folder.resolve("ledger.db"), "not a database".repeat(words));

        assertThatThrownBy(() -> Ledger.open(folder))
                .isInstanceOf(LedgerException.class)
                .hasMessageContaining("bactrian restore FILE");
        assertThat(folder.resolve("ledger.db")).hasContent("not a database".repeat(words));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLedgerIsItsOwnersAloneEvenIfItWasNotBefore() throws IOException {
        List<Path> paths = Stream.of("", "ledger.db", "ledger.db-wal", "ledger.db-shm")
                .map(folder::resolve)
                .toList();
        assertThat(permissions(paths)).containsExactly("rwx------", "rw-------", "rw-------", "rw-------");

        for (Path path : paths) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        Ledger.open(folder).close();

        assertThat(permissions(paths)).containsExactly("rwx------", "rw-------", "rw-------", "rw-------");
    }

    private static List<String> permissions(List<Path> paths) throws IOException {
        List<String> all = new ArrayList<>();
        for (Path path : paths) {
            all.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)));
        }
        return all;
    }

    @Override
    void install(Path file, int format) throws IOException {
        close();
        Files.copy(file, folder.resolve(SqliteLedgerStore.FILE), StandardCopyOption.REPLACE_EXISTING);
    }
}
