package dev.loopwright.ir;

import java.util.List;
import java.util.stream.Collectors;

/** An LLVM type. {@code toString} gives its spelling in IR. */
public sealed interface Type {
    Int I1 = new Int(1);
    Int I8 = new Int(8);
    Int I32 = new Int(32);
    Int I64 = new Int(64);
    Floating HALF = new Floating("half", 16);
    Floating BFLOAT = new Floating("bfloat", 16);
    Floating FLOAT = new Floating("float", 32);
    Floating DOUBLE = new Floating("double", 64);
    Pointer PTR = new Pointer(0);
    Other VOID = new Other("void");
    Other METADATA = new Other("metadata");

    /** The type of a result that an instruction unknown to us defines, and that no known one uses. */
    Other UNKNOWN = new Other("?");

    /** The element of a vector; any other type is its own scalar. */
    Type scalar();

    /** The width of an integer, floating-point or pointer type, or of a vector's element. Zero for the rest. */
    int bits();

    /** Any type but a vector. The defaults stand here, since in {@code Type} they could deadlock its initialization. */
    sealed interface Whole extends Type {
        @Override
        default Type scalar() {
            return this;
        }

        @Override
        default int bits() {
            return 0;
        }
    }

    record Int(@Override int bits) implements Whole {
        @Override
        public String toString() {
            return "i" + bits;
        }
    }

    record Floating(String name, @Override int bits) implements Whole {
        @Override
        public String toString() {
            return name;
        }
    }

    /** An address counts as 64 bits wide, and a narrower one as extended with zeros. Its size in memory is up to the {@link DataLayout}. */
    record Pointer(int addressSpace) implements Whole {
        @Override
        public int bits() {
            return 64;
        }

        @Override
        public String toString() {
            return addressSpace == 0 ? "ptr" : "ptr addrspace(" + addressSpace + ")";
        }
    }

    record Vector(int lanes, boolean scalable, Type element) implements Type {
        public Vector of(Type otherElement) {
            return new Vector(lanes, scalable, otherElement);
        }

        @Override
        public Type scalar() {
            return element;
        }

        @Override
        public int bits() {
            return element.bits();
        }

        @Override
        public String toString() {
            return "<" + (scalable ? "vscale x " : "") + lanes + " x " + element + ">";
        }
    }

    record Array(long length, Type element) implements Whole {
        @Override
        public String toString() {
            return "[" + length + " x " + element + "]";
        }
    }

    record Struct(List<Type> fields, boolean packed) implements Whole {
        @Override
        public String toString() {
            String body = fields.isEmpty()
                    ? "{}"
                    : fields.stream().map(Type::toString).collect(Collectors.joining(", ", "{ ", " }"));
            return packed ? "<" + body + ">" : body;
        }
    }

    /** A reference to a type definition. The spelling includes the percent sign and any quotes. */
    record Named(String spelling) implements Whole {
        @Override
        public String toString() {
            return spelling;
        }
    }

    /** Any type that we only carry along. */
    record Other(String spelling) implements Whole {
        @Override
        public String toString() {
            return spelling;
        }
    }
}
