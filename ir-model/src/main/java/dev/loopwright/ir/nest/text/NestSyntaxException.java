package dev.loopwright.ir.nest.text;

/** The text of a nest is malformed. The message starts with the line and the column. */
public final class NestSyntaxException extends RuntimeException {
    NestSyntaxException(int line, int column, String cause) {
        super(line + ":" + column + ": " + cause);
    }
}
