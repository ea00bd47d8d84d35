package dev.loopwright.validator;

/** What came of comparing two trees. {@code toString} says it in words. */
public sealed interface Validation {
    /** The trees agreed on so many inputs, which reached the new code. */
    record Same(int runs) implements Validation {
        @Override
        public String toString() {
            return "the same in " + runs + " runs";
        }
    }

    /** The sizes and the layout of an input, and how the trees differ on it. */
    record Different(String input, String difference) implements Validation {
        @Override
        public String toString() {
            return "with " + input + ": " + difference;
        }
    }

    /** No difference showed, but that says too little. */
    record Undecided(String why) implements Validation {
        @Override
        public String toString() {
            return why;
        }
    }
}
