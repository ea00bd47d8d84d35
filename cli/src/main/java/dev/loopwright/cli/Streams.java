package dev.loopwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopwright.pipeline.io.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/** The standard streams, which tests replace. IR is bytes; diagnostics are UTF-8. */
record Streams(InputStream in, OutputStream out, PrintWriter err) {
    void print(String text) {
        print(text.getBytes(UTF_8));
    }

    void print(byte[] bytes) {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw InputException.cannot("write", "<stdout>", e);
        }
    }

    void say(String text) {
        err.print(text);
        err.flush();
    }
}
