package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.ArrayUtils;

/** {@code predict} on a thread of its own, which gets a line only when the test sends one. */
final class Conversation implements AutoCloseable {
    final StringWriter err = new StringWriter();
    private final InputStream before = System.in;
    private final OutputStream in;
    private final BufferedReader out;
    private final CompletableFuture<Integer> code;

    Conversation(Path model, String... options) throws IOException {
        var input = java.nio.channels.Pipe.open();
        var output = java.nio.channels.Pipe.open();
        in = Channels.newOutputStream(input.sink());
        out = new BufferedReader(Channels.newReader(output.source(), StandardCharsets.UTF_8));
        System.setIn(Channels.newInputStream(input.source()));
        String[] arguments =
                ArrayUtils.addAll(new String[] {"predict", "--model", model.toString(), "--data", "-"}, options);
        code = CompletableFuture.supplyAsync(() -> {
            try (PrintWriter answers =
                    new PrintWriter(Channels.newOutputStream(output.sink()), false, StandardCharsets.UTF_8)) {
                return Sluice.run(answers, new PrintWriter(err), arguments);
            }
        });
    }

    void send(String text) throws IOException {
        in.write(text.getBytes(StandardCharsets.UTF_8));
    }

    String answer() throws IOException {
        return out.readLine();
    }

    @Override
    public void close() throws IOException {
        in.close();
        System.setIn(before);
        assertThat(code.join()).as(err.toString()).isZero();
    }
}
