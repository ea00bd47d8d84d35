package dev.loopwright.ir.text;

/** The text is not well-formed IR. */
public final class IrException extends RuntimeException {
    private final int line;
    private final int column;

    IrException(int line, int column, String problem) {
        super(problem);
        this.line = line;
        this.column = column;
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    public String problem() {
        return String.valueOf(getMessage());
    }
}
