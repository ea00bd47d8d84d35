package dev.loopwright.ir.nest;

import dev.loopwright.ir.Label;
import dev.loopwright.ir.SourceType;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.Comparator;
import java.util.Optional;

/** Bytes of memory as the source would name them, such as {@code grid->cells[i].mass}. */
public record Lvalue(String text, Optional<SourceType> type) {
    private static final int DEEPEST = 16;

    /** Empty if the bytes are no whole element or field. */
    public static Optional<Lvalue> at(String base, Label label, Polynomial offset, int size, Notation notation) {
        Walk walk = new Walk(size, notation);
        Optional<SourceType> object = label.isAddress()
                ? label.type()
                : label.type().filter(SourceType::isReference).flatMap(SourceType::pointee);
        return object.map(type -> walk.into(base, ".", type, offset, 0))
                .orElseGet(() ->
                        label.type().flatMap(SourceType::pointee).flatMap(type -> walk.through(base, type, offset)))
                .or(() -> label.type().isPresent()
                                && !holdsOnlyElements(label.type().get(), 0)
                        ? Optional.empty()
                        : flat(base, offset, size, notation));
    }

    /** Such as a matrix whose rows have a length that only the run knows. */
    private static boolean holdsOnlyElements(SourceType type, int depth) {
        return type.members().isEmpty()
                && depth < DEEPEST
                && type.element()
                        .or(() -> type.pointee().filter(unused -> depth == 0))
                        .map(inner -> holdsOnlyElements(inner, depth + 1))
                        .orElse(true);
    }

    private static Optional<Lvalue> flat(String base, Polynomial offset, int size, Notation notation) {
        return Optional.of(offset.dividedBy(Polynomial.of(Math.max(1, size))))
                .filter(elements -> elements.remainder().isZero())
                .map(elements -> new Lvalue(subscripted(base, notation.of(elements.quotient())), Optional.empty()));
    }

    private static String subscripted(String base, String index) {
        return tight(base) + "[" + index + "]";
    }

    private static String tight(String base) {
        return base.startsWith("*") ? "(" + base + ")" : base;
    }

    private record Walk(int size, Notation notation) {
        Optional<Lvalue> through(String pointer, SourceType pointee, Polynomial offset) {
            if (pointee.size() > 0
                    && split(offset, pointee).quotient().isZero()
                    && pointee.element().isEmpty()) {
                return pointee.members().isEmpty()
                        ? into("*" + pointer, ".", pointee, offset, 0)
                        : pointer.equals("this")
                                ? into("", "", pointee, offset, 0)
                                : into(tight(pointer), "->", pointee, offset, 0);
            }
            return element(pointer, pointee, offset, 0);
        }

        Optional<Lvalue> into(String text, String joint, SourceType type, Polynomial offset, int depth) {
            if (depth > DEEPEST) {
                return Optional.empty();
            } else if (type.element().isPresent()) {
                return element(text, type.element().get(), offset, depth);
            } else if (type.members().isEmpty()) {
                return Optional.of(new Lvalue(text, Optional.of(type)))
                        .filter(whole -> offset.isZero() && type.size() == size && !text.isEmpty());
            }
            // A constant may reach back from the start of an array, as in p->row[i - 1].
            return type.members().stream()
                    .sorted(Comparator.comparingLong(member -> distance(member, offset)))
                    .filter(member -> distance(member, offset) == 0 || !offset.isConstant())
                    .flatMap(member -> member(text, joint, member, offset.plus(-member.offset()), depth).stream())
                    .findFirst();
        }

        /** The first field inside a container of the library stands for the container. The others have no name. */
        private Optional<Lvalue> member(
                String text, String joint, SourceType.Member member, Polynomial offset, int depth) {
            if (member.name().isEmpty() || member.name().matches("_[A-Z_].*")) {
                return member.name().isEmpty() || member.offset() == 0
                        ? into(text, joint, member.type(), offset, depth + 1)
                        : Optional.empty();
            }
            return into(text + joint + member.name(), ".", member.type(), offset, depth + 1);
        }

        private Optional<Lvalue> element(String text, SourceType element, Polynomial offset, int depth) {
            return Optional.of(element)
                    .filter(type -> type.size() > 0)
                    .map(type -> split(offset, type))
                    .flatMap(parts -> into(
                            subscripted(text, notation.of(parts.quotient())),
                            ".",
                            element,
                            parts.remainder(),
                            depth + 1));
        }

        private static long distance(SourceType.Member member, Polynomial offset) {
            long from = offset.constantTerm().longValue() - member.offset();
            return Math.max(
                    0,
                    Math.max(
                            -from,
                            member.type().size() == 0 ? 0 : from - member.type().size() + 1));
        }

        /** Beside a column that varies, a constant belongs to the nearest row. */
        private static Polynomial.Division split(Polynomial offset, SourceType type) {
            Polynomial.Division varying = offset.withoutConstant().dividedBy(Polynomial.of(type.size()));
            long constant = offset.constantTerm().longValue();
            long whole = Math.floorDiv(
                    constant + (varying.remainder().isZero() || type.element().isEmpty() ? 0 : type.size() / 2),
                    type.size());
            return new Polynomial.Division(
                    varying.quotient().plus(whole), varying.remainder().plus(constant - whole * type.size()));
        }
    }
}
