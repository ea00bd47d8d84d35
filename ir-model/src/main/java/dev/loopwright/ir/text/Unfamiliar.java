package dev.loopwright.ir.text;

/** Syntax that may well be valid, but that the model has no place for. The instruction is carried along as text. */
final class Unfamiliar extends RuntimeException {
    Unfamiliar() {
        super(null, null, false, false);
    }
}
