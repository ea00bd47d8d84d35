package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Recovers the dimensions of an array from two flat subscripts. {@code i*n + j} meets {@code i'*n + j'} only if the
 * rows and the columns both meet, provided that the columns differ by less than {@code n}.
 *
 * @param meetings one for each dimension; the subscripts meet only if all of these do
 * @param needs what that rests on; each is an inequality
 */
record Dimensions(List<Meeting> meetings, List<Assumption> needs) {
    /** Fewer steps to a row than this are more likely the stride of a sliding window than a row. */
    private static final int SHORTEST_CONSTANT_ROW = 4;

    private static final int MOST_UNRELATED_PITCHES = 3;

    /** Splits at the pitches that are known only at run time. */
    static Dimensions atSymbolicPitches(Meeting meeting, Facts facts) {
        List<Polynomial> pitches = strides(meeting).stream()
                .filter(stride -> !stride.isConstant() && Extents.isInvariant(stride))
                .map(Dimensions::primitive)
                .distinct()
                .toList();
        List<Polynomial> candidates = pitches.stream()
                .filter(pitch -> pitches.stream()
                        .allMatch(other -> other.dividedBy(pitch).remainder().isZero()))
                .findFirst()
                .map(List::of)
                .orElse(pitches.size() <= MOST_UNRELATED_PITCHES ? pitches : List.of());
        return candidates.stream()
                .flatMap(pitch -> split(meeting, pitch, facts).stream())
                .map(split -> split.refine(part -> atSymbolicPitches(part, facts)))
                .reduce(Dimensions::or)
                .or(() -> atFixedRows(meeting, facts))
                .orElseGet(() -> whole(meeting));
    }

    /** Between a first and a last row no counter steps by the pitch. It is a factor of the distance, if the columns are proved to fit. */
    private static Optional<Dimensions> atFixedRows(Meeting meeting, Facts facts) {
        Polynomial distance = meeting.difference();
        return distance.factors().stream()
                .map(Polynomial::of)
                .filter(pitch -> Extents.isInvariant(pitch)
                        && !distance.dividedBy(pitch).quotient().isConstant()
                        && Extents.isInvariant(distance.dividedBy(pitch).quotient()))
                .flatMap(pitch -> split(meeting, pitch, facts).stream())
                .filter(split -> split.needs.isEmpty())
                .findFirst();
    }

    /** Splits further, at constant pitches whose rows have a length that is known only at run time. */
    Dimensions atConstantPitches(Facts facts) {
        return refine(meeting -> strides(meeting).stream()
                .filter(stride -> stride.asLong().isPresent())
                .map(stride -> Polynomial.of(stride.constantTerm().abs()))
                .sorted()
                .filter(pitch -> hasOpenRow(meeting, pitch, facts))
                .findFirst()
                .flatMap(pitch -> split(meeting, pitch, facts))
                .map(split -> split.atConstantPitches(facts))
                .orElseGet(() -> whole(meeting)));
    }

    List<Condition.Sign> conditions() {
        return meetings.stream()
                .flatMap(meeting -> meeting.conditions().stream())
                .toList();
    }

    private static Dimensions whole(Meeting meeting) {
        return new Dimensions(List.of(meeting), List.of());
    }

    private Dimensions refine(Function<Meeting, Dimensions> splitter) {
        List<Dimensions> parts = meetings.stream().map(splitter).toList();
        return new Dimensions(
                parts.stream().flatMap(part -> part.meetings.stream()).toList(),
                Assumption.merge(
                        needs,
                        parts.stream().flatMap(part -> part.needs.stream()).toList()));
    }

    /** Nothing says which of two unrelated pitches is the greater, but both orders lead to the same dimensions. */
    private Dimensions or(Dimensions other) {
        if (!Set.copyOf(conditions()).equals(Set.copyOf(other.conditions()))
                || needs.isEmpty()
                || other.needs.isEmpty()) {
            return other.needs.size() < needs.size() && other.meetings.size() >= meetings.size() ? other : this;
        }
        Condition either = Condition.atLeast(margin().max(other.margin()), Polynomial.ZERO);
        return new Dimensions(meetings, List.of(new Assumption(Assumption.Kind.ROW, either)));
    }

    private Polynomial margin() {
        return needs.stream()
                .map(need -> ((Condition.Sign) need.condition()).value())
                .reduce(Polynomial::min)
                .orElseThrow();
    }

    private static List<Polynomial> strides(Meeting meeting) {
        Polynomial difference = meeting.difference();
        return difference.factors().stream()
                .filter(factor -> !Extents.isInvariant(Polynomial.of(factor)))
                .map(factor -> difference.dividedBy(Polynomial.of(factor)).quotient())
                .toList();
    }

    private static Polynomial primitive(Polynomial stride) {
        BigInteger factor = stride.content()
                .multiply(BigInteger.valueOf(stride.leadingCoefficient().signum()));
        return stride.dividedBy(Polynomial.of(factor)).quotient();
    }

    private static boolean hasOpenRow(Meeting meeting, Polynomial pitch, Facts facts) {
        Polynomial columns =
                meeting.difference().withoutConstant().dividedBy(pitch).remainder();
        BigInteger row = pitch.constantTerm();
        return columns.terms().stream()
                        .map(Polynomial.Summand::coefficient)
                        .allMatch(step -> step.abs()
                                        .multiply(BigInteger.valueOf(SHORTEST_CONSTANT_ROW))
                                        .compareTo(row)
                                <= 0)
                && columns.factors().stream()
                        .anyMatch(factor -> factor instanceof Symbol.Counter
                                && facts.interval(Polynomial.of(factor)).signedBits() > 16);
    }

    private static Optional<Dimensions> split(Meeting meeting, Polynomial unit, Facts facts) {
        BigInteger units = unit.isConstant()
                ? BigInteger.ONE
                : meeting.first()
                        .dividedBy(unit)
                        .quotient()
                        .content()
                        .gcd(meeting.second().dividedBy(unit).quotient().content());
        Polynomial pitch = unit.times(Polynomial.of(units.max(BigInteger.ONE)));
        Polynomial.Division first = rowAndColumn(meeting.first(), pitch, facts);
        Polynomial.Division second = rowAndColumn(meeting.second(), pitch, facts);
        Meeting rows = new Meeting(first.quotient(), 1, second.quotient(), 1);
        Meeting columns = new Meeting(first.remainder(), meeting.firstSize(), second.remainder(), meeting.secondSize());
        Extents extents = new Extents(facts, Assumption.Kind.ROW);
        // Their sum says that the pitch is positive.
        boolean inside = extents.requireAtLeast(pitch, columns.difference().plus(columns.firstSize()))
                && extents.requireAtLeast(pitch, columns.difference().negated().plus(columns.secondSize()));
        return inside && !rows.difference().isZero()
                ? Optional.of(new Dimensions(List.of(rows, columns), extents.needs()))
                : Optional.empty();
    }

    private static Polynomial.Division rowAndColumn(Polynomial offset, Polynomial pitch, Facts facts) {
        Polynomial.Division parts = offset.dividedBy(pitch);
        Polynomial rowsInColumn = pitch.isConstant()
                ? Polynomial.of(parts.remainder()
                                .constantTerm()
                                .add(pitch.constantTerm().shiftRight(1)))
                        .floorDiv(pitch.constantTerm().longValue())
                : Polynomial.ZERO;
        // A column that is counted from the end of its row comes out of the division as part of the next row.
        if (facts.proves(Condition.less(parts.remainder().minus(pitch.times(rowsInColumn)), Polynomial.ZERO))) {
            rowsInColumn = rowsInColumn.plus(-1);
        }
        return new Polynomial.Division(
                parts.quotient().plus(rowsInColumn), parts.remainder().minus(pitch.times(rowsInColumn)));
    }
}
