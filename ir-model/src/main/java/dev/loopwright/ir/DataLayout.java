package dev.loopwright.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The sizes of types on a target. A size is empty where it is not a known constant. */
public final class DataLayout {
    private static final long LARGEST = 1L << 56;
    private static final int DEEPEST = 200;
    private static final Pattern NARROW_ABI = Pattern.compile("^\\w*(32|86|arm(?!64)|thumb)[a-z0-9]*-|x32|ilp32");

    private final String triple;
    private final Map<String, Type> namedTypes;
    private final Map<String, Long> alignments =
            new HashMap<>(Map.of("i1", 1L, "i8", 1L, "i16", 2L, "i32", 4L, "i64", 4L));
    private final Map<Type, Optional<Shape>> shapes = new HashMap<>();
    private int pointerBits = Long.SIZE;
    private int depth;

    private record Shape(long size, long align, List<Long> offsets) {}

    /** @param specification the module's {@code target datalayout}; without one, LLVM takes that of the triple */
    public DataLayout(String specification, String triple, Map<String, Type> namedTypes) {
        this.namedTypes = namedTypes;
        this.triple = triple;
        for (String entry : (specification.isEmpty() ? commonTo(triple) : specification).split("-", -1)) {
            String[] parts = entry.split(":", -1);
            if (entry.matches("([ifv]\\d{1,6}|a0?)(:\\d{1,6})+")) {
                alignments.put(entry.startsWith("a") ? "a" : parts[0], Math.max(1, Long.parseLong(parts[1]) / 8));
            } else if (entry.matches("p0?(:\\d+)+")) {
                pointerBits = Stream.of(parts).skip(1).distinct().count() == 1 && parts[1].matches("32|64")
                        ? Integer.parseInt(parts[1])
                        : 0;
            }
        }
    }

    /** What the layouts of all 64-bit targets agree on, for one of which a file without a triple is compiled too. The others differ too much to guess. */
    private static String commonTo(String triple) {
        return triple.startsWith("riscv32")
                ? "p:32:32-i64:64"
                : NARROW_ABI.matcher(triple).find() ? "p:0:0" : "i64:64";
    }

    /** 32 or 64, or else 0: for other sizes, and for pointers that hold more than an address. */
    public int pointerBits() {
        return pointerBits;
    }

    public Type resolve(Type type) {
        return type instanceof Type.Named named ? namedTypes.getOrDefault(named.spelling(), type) : type;
    }

    /** The distance between neighbours in an array. */
    public OptionalLong allocSize(Type type) {
        return shape(type).stream().mapToLong(Shape::size).findAny();
    }

    /** What an access without an {@code align} promises. */
    public OptionalLong abiAlignment(Type type) {
        return shape(type).stream().mapToLong(Shape::align).findAny();
    }

    /** The bytes that a store writes. */
    public OptionalLong storeSize(Type type) {
        if (type.bits() == 0 || shape(type).isEmpty()) {
            return allocSize(type);
        }
        return OptionalLong.of(bytes(type));
    }

    public OptionalLong fieldOffset(Type struct, long field) {
        return shape(struct).stream()
                .filter(shape -> field >= 0 && field < shape.offsets().size())
                .mapToLong(shape -> shape.offsets().get((int) field))
                .findAny();
    }

    private long bytes(Type type) {
        return ((long) (type.scalar() instanceof Type.Pointer ? pointerBits : type.bits())
                                * (type instanceof Type.Vector vector ? vector.lanes() : 1)
                        + 7)
                / 8;
    }

    private Optional<Shape> shape(Type type) {
        Optional<Shape> known = shapes.get(type);
        if (known == null) {
            shapes.put(type, Optional.empty()); // A type that holds itself has no size.
            known = ++depth > DEEPEST
                    ? Optional.empty()
                    : measure(resolve(type)).filter(shape -> shape.size() < LARGEST);
            depth--;
            shapes.put(type, known);
        }
        return known;
    }

    private Optional<Shape> measure(Type type) {
        if (type instanceof Type.Array array) {
            return shape(array.element())
                    .filter(element -> array.length() >= 0 && array.length() < LARGEST / Math.max(1, element.size()))
                    .map(element -> new Shape(element.size() * array.length(), element.align(), List.of()));
        } else if (type instanceof Type.Struct struct) {
            return measure(struct);
        } else if (type.bits() == 0
                || (type instanceof Type.Vector vector && vector.scalable())
                || (type.scalar() instanceof Type.Pointer pointer && pointer.addressSpace() != 0)) {
            return Optional.empty();
        } else if (type instanceof Type.Int && type.bits() > 64 && !alignments.containsKey("i128")) {
            // LLVM 18 raised this alignment on x86-64, also for older files, so it depends on who reads the output.
            return Optional.empty();
        }
        long align = alignment(type);
        return Optional.of(new Shape(roundUp(bytes(type), align), align, List.of()));
    }

    private Optional<Shape> measure(Type.Struct struct) {
        List<Long> offsets = new ArrayList<>();
        long size = 0;
        long align = struct.packed() ? 1 : alignments.getOrDefault("a", 1L);
        for (Type field : struct.fields()) {
            Optional<Shape> shape = shape(field);
            if (shape.isEmpty() || size >= LARGEST) {
                return Optional.empty();
            }
            long fieldAlign = struct.packed() ? 1 : shape.get().align();
            size = roundUp(size, fieldAlign);
            offsets.add(size);
            size += shape.get().size();
            align = Math.max(align, fieldAlign);
        }
        return Optional.of(new Shape(roundUp(size, align), align, offsets));
    }

    private long alignment(Type type) {
        if (type instanceof Type.Int) {
            // An integer without an entry aligns as the next wider one with an entry, else as the widest.
            TreeMap<Integer, Long> integers = new TreeMap<>();
            alignments.forEach((key, align) -> {
                if (key.startsWith("i")) {
                    integers.put(Integer.parseInt(key.substring(1)), align);
                }
            });
            Map.Entry<Integer, Long> wider = integers.ceilingEntry(type.bits());
            return (wider == null ? integers.lastEntry() : wider).getValue();
        }
        String key = type instanceof Type.Vector
                ? "v" + 8 * bytes(type)
                : type instanceof Type.Floating ? "f" + type.bits() : "p";
        return alignments.getOrDefault(key, Math.max(1, Long.highestOneBit(2 * bytes(type) - 1)));
    }

    private static long roundUp(long size, long align) {
        return (size + align - 1) / align * align;
    }

    /** Empty if the file names none. */
    public String triple() {
        return triple;
    }
}
