package dev.loopwright.ir.nest;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Something that could not be proved, and is tested at run time. */
@PublicApi
public record Assumption(Kind kind, Condition condition) {
    /** In the order of testing: small sizes leave first. */
    public enum Kind {
        SIZE("the loop is long enough to gain"),
        /** Unlike a size, it leaves the other arm open to later passes. */
        LARGE("the data does not fit the cache"),
        WORK("there is enough work for several threads"),
        ENTERED("the loop runs"),
        NO_WRAP("an index does not wrap"),
        PASSED("no bounds check or assertion fails"),
        PITCH("rows lie back to back"),
        ROW("a subscript stays inside its row"),
        DISTANCE("two accesses are far enough apart"),
        BOUND_KEPT("a value in memory is not overwritten"),
        OVERLAP("two arrays do not overlap");

        private final String meaning;

        Kind(String meaning) {
            this.meaning = meaning;
        }

        public String meaning() {
            return meaning;
        }
    }

    /** Both lists in testing order, without those that another one implies at a glance. */
    public static List<Assumption> merge(Collection<Assumption> first, Collection<Assumption> second) {
        Map<Object, Assumption> strongest = new LinkedHashMap<>();
        Stream.concat(first.stream(), second.stream())
                .forEach(each -> strongest.merge(each.family(), each, Assumption::stronger));
        return strongest.values().stream()
                .sorted(Comparator.comparing(Assumption::kind))
                .toList();
    }

    /** Inequalities that differ by a constant are of one family. */
    private Object family() {
        return condition instanceof Condition.Sign sign && sign.relation() == Condition.Relation.NON_NEGATIVE
                ? sign.value().withoutConstant()
                : condition;
    }

    private Assumption stronger(Assumption other) {
        return condition instanceof Condition.Sign mine
                        && other.condition instanceof Condition.Sign theirs
                        && theirs.value().constantTerm().compareTo(mine.value().constantTerm()) < 0
                ? other
                : this;
    }

    /** What they mean, each with its test or, for addresses, with the names of their arrays. */
    public static String describe(List<Assumption> all) {
        Notation notation = new Notation();
        return all.stream()
                .map(each -> each.kind.meaning + ": " + each.subject(notation))
                .distinct()
                .collect(Collectors.joining("; "));
    }

    private String subject(Notation notation) {
        if (!(condition instanceof Condition.Outside outside) || kind.compareTo(Kind.DISTANCE) < 0) {
            return notation.of(condition);
        }
        String arrays = outside.value().factors().stream()
                .filter(Symbol::isPointer)
                .map(notation::of)
                .collect(Collectors.joining(", "));
        return arrays.isEmpty() ? "within one array" : arrays;
    }
}
