package dev.loopwright.ir;

/** A place in the C source if the IR has line tables, else in the IR file. Lines and columns count from 1. */
@PublicApi
public record SourceLocation(String file, int line, int column) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
