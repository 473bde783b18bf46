package org.sluice.core.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.InputException;

class NativeLibrariesTest {
    @Test
    void scratchSpaceGetsOnePrivateFolderAndKeepsItsOwnFiles(@TempDir Path scratch) throws IOException {
        Path mine = Files.writeString(scratch.resolve(".lock"), "mine");

        Path folder = NativeLibraries.ownFolder(scratch);

        assertThat(NativeLibraries.ownFolder(scratch)).isEqualTo(folder).hasParent(scratch);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
        assertThatThrownBy(() -> NativeLibraries.ownFolder(mine))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("SLUICE_SCRATCH");
        assertThat(mine).hasContent("mine");
    }
}
