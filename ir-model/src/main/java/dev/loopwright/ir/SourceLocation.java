package dev.loopwright.ir;

/**
 * A place in the source if the function has line tables, else in the IR file. Lines and columns count from 1. Line 0
 * is that of a statement whose place LLVM has lost.
 */
@PublicApi
public record SourceLocation(String file, int line, int column, boolean inIr) {
    public SourceLocation(String file, int line, int column) {
        this(file, line, column, false);
    }

    /** This place, unless its line is unknown. */
    public SourceLocation or(SourceLocation other) {
        return line > 0 ? this : other;
    }

    /** The line, for a reader who is looking at another place. */
    public String seenFrom(SourceLocation reader) {
        if (inIr) {
            return "IR line " + line;
        }
        return file.equals(reader.file) ? "line " + line : file + ":" + line;
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
