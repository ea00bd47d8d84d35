package dev.loopwright.ir;

import java.util.List;

/** What an instruction does, apart from its operands, its blocks and its result. Shared with the nest tree. */
public sealed interface Operation {

    static Simple of(Opcode opcode, Flag... flags) {
        return new Simple(opcode, Flags.of(flags));
    }

    static Compare of(Comparison comparison) {
        return new Compare(comparison, Flags.NONE);
    }

    /** A call with no attributes. Lowering declares the callee if it is an intrinsic. */
    static Call call(String callee) {
        return new Call(callee, Flags.NONE, List.of());
    }

    default Flags flags() {
        return Flags.NONE;
    }

    /** The same operation without the flags that can make its result poison. */
    default Operation withoutPoison() {
        if (this instanceof Simple simple) {
            return new Simple(simple.opcode, simple.flags.withoutPoison());
        } else if (this instanceof Call call) {
            return new Call(
                    call.marker,
                    call.callee,
                    call.flags.withoutPoison(),
                    call.prefix,
                    call.argumentAttributes,
                    call.suffix);
        }
        return this;
    }

    default boolean is(Opcode opcode) {
        return this instanceof Simple simple && simple.opcode() == opcode;
    }

    /** The name of the function that is called directly, or the empty string. */
    default String callee() {
        return "";
    }

    /** Whether this calls the intrinsic of that name, such as {@code llvm.smax}, at any types. */
    default boolean calls(String intrinsic) {
        return callee().equals(intrinsic) || callee().startsWith(intrinsic + ".");
    }

    record Simple(Opcode opcode, @Override Flags flags) implements Operation {}

    record Compare(Comparison comparison, @Override Flags flags) implements Operation {}

    /** Operands: the base, then the indices. */
    record Gep(Type source, @Override Flags flags) implements Operation {}

    /** Neither volatile nor atomic. Operand: the address. */
    record Load(int align) implements Operation {}

    /** Neither volatile nor atomic. Operands: the value, then the address. */
    record Store(int align) implements Operation {}

    /** In address space 0. Operand: the count, if one is written. */
    record Alloca(Type allocated, int align) implements Operation {}

    /** Operand i comes from block i. */
    record Phi(@Override Flags flags) implements Operation {}

    /** No operand and one block, or a condition and two. */
    record Branch() implements Operation {}

    /** Operand: the result, if there is one. */
    record Return() implements Operation {}

    /** Operand 0 is the value and block 0 the default; case i is operand i and block i. */
    record Switch() implements Operation {}

    /**
     * A direct call of a function that is not variadic, without operand bundles.
     *
     * @param marker {@code "notail "} or nothing; {@code tail} is dropped, since inlining falsifies it
     * @param prefix the calling convention and the result's attributes, each followed by a space
     * @param argumentAttributes for each argument its attributes, each followed by a space; may be shorter
     * @param suffix the function attributes, each preceded by a space
     */
    record Call(
            String marker,
            @Override String callee,
            @Override Flags flags,
            String prefix,
            List<String> argumentAttributes,
            String suffix)
            implements Operation {
        /** A call of an intrinsic, which has no attributes but those of its arguments. */
        public Call(String callee, Flags flags, List<String> argumentAttributes) {
            this("", callee, flags, "", argumentAttributes, "");
        }
    }

    /**
     * Anything else, as its text with holes: piece 0, hole 0, piece 1 and so on. The holes take the operands (the
     * locals that the text names, without their types) and the blocks, each in order.
     */
    record Verbatim(String opcode, @Override String callee, List<String> pieces, List<Hole> holes)
            implements Operation {
        public enum Hole {
            OPERAND,
            BLOCK
        }
    }
}
