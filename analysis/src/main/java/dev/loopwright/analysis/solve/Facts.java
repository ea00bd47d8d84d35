package dev.loopwright.analysis.solve;

import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Monomial;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What holds at a point of a nest: the ranges of the counters around it, and conditions that were tested on the way. */
public final class Facts {
    public static final Facts NONE = new Facts(List.of(), List.of());

    /** {@code lower <= counter < upper}. */
    public record Range(Symbol.Counter counter, Polynomial lower, Polynomial upper) {
        public static Range of(Node.Loop loop) {
            return new Range(loop.counter(), loop.lower(), loop.upper());
        }

        public List<Condition.Sign> conditions() {
            Polynomial value = Polynomial.of(counter);
            return List.of(Condition.atLeast(value, lower), Condition.less(value, upper));
        }
    }

    private final List<Range> ranges;
    private final List<Condition.Sign> conditions;

    // The same few questions recur for every pair of accesses.
    private final Map<Condition.Sign, Boolean> refuted = new HashMap<>();

    private final Map<Symbol, Interval> intervals = new HashMap<>();
    private final Map<List<Condition.Sign>, Facts> extensions = new HashMap<>();
    private @Nullable List<Condition.Sign> all;

    private Facts(List<Range> ranges, List<Condition.Sign> conditions) {
        this.ranges = ranges;
        this.conditions = conditions;
    }

    /** The enclosing loops, outermost first. */
    public List<Range> ranges() {
        return ranges;
    }

    public List<Condition.Sign> conditions() {
        return conditions;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Facts facts && ranges.equals(facts.ranges) && conditions.equals(facts.conditions);
    }

    @Override
    public int hashCode() {
        return Objects.hash(ranges, conditions);
    }

    /** What holds when the body of a nest starts. */
    public static Facts of(Nest nest) {
        return NONE.and(nest.setting().known()).assuming(nest.assumptions());
    }

    public Facts inside(Node.Loop loop) {
        return inside(Range.of(loop));
    }

    public Facts inside(Range range) {
        return new Facts(Stream.concat(ranges.stream(), Stream.of(range)).toList(), conditions);
    }

    /** What holds in one of a node's bodies. */
    public Facts inside(Node node, int body) {
        if (node instanceof Node.Loop loop) {
            return inside(loop);
        } else if (node instanceof Node.If branch && branch.condition() instanceof Condition.Sign sign) {
            return and(body == 0 ? sign : sign.negated());
        } else if (node instanceof Node.Version version) {
            if (body == 0) {
                return assuming(version.assumptions());
            }
            if (version.assumptions().size() == 1
                    && version.assumptions().get(0).condition() instanceof Condition.Sign sign) {
                return and(sign.negated());
            }
        }
        return this;
    }

    /** The node with each body rewritten, given what holds in that body. */
    public Node mapBodies(Node node, BiFunction<List<Node>, Facts, List<Node>> rewrite) {
        return node.withBodies(IntStream.range(0, node.bodies().size())
                .mapToObj(body -> rewrite.apply(node.bodies().get(body), inside(node, body)))
                .toList());
    }

    public Facts and(Condition condition) {
        return and(List.of(condition));
    }

    public Facts and(Collection<? extends Condition> more) {
        List<Condition.Sign> added = new ArrayList<>();
        for (Condition condition : more) {
            if (condition instanceof Condition.Sign sign && !conditions.contains(sign) && !added.contains(sign)) {
                added.add(sign);
            }
        }
        return added.isEmpty() ? this : remembered(extensions, added, this::with);
    }

    private Facts with(List<Condition.Sign> added) {
        return new Facts(
                ranges, Stream.concat(conditions.stream(), added.stream()).toList());
    }

    public Facts assuming(Collection<Assumption> assumptions) {
        return assumptions.isEmpty()
                ? this
                : and(assumptions.stream().map(Assumption::condition).toList());
    }

    /** The conditions, and those of the ranges, in a new list. */
    public List<Condition.Sign> all() {
        if (all == null) {
            List<Condition.Sign> both = new ArrayList<>(conditions);
            ranges.forEach(range -> both.addAll(range.conditions()));
            all = List.copyOf(both);
        }
        return new ArrayList<>(all);
    }

    public boolean proves(Condition.Sign claim) {
        return refutes(claim.negated());
    }

    public boolean provesAtLeast(Polynomial greater, Polynomial lesser) {
        return proves(Condition.atLeast(greater, lesser));
    }

    public boolean refutes(Condition.Sign claim) {
        Polynomial value = claim.value();
        if (value.isConstant()) {
            int sign = value.constantTerm().signum();
            return switch (claim.relation()) {
                case NON_NEGATIVE -> sign < 0;
                case ZERO -> sign != 0;
                case NON_ZERO -> sign == 0;
            };
        }
        return remembered(refuted, claim, this::contradicts);
    }

    /** Unlike {@code computeIfAbsent}, this allows recursion. {@link #NONE} is shared, and remembers nothing. */
    private <K, V> V remembered(Map<K, V> memory, K question, Function<K, V> answer) {
        V known = memory.get(question);
        if (known == null) {
            known = answer.apply(question);
            if (!ranges.isEmpty() || !conditions.isEmpty()) {
                memory.put(question, known);
            }
        }
        return known;
    }

    private boolean contradicts(Condition.Sign claim) {
        Polynomial value = claim.value();
        List<Condition.Sign> system = relevantTo(value);
        if (system.contains(claim.negated())) {
            return true;
        }
        system.addAll(signsOfProducts(value));
        system.addAll(scaledRanges());
        system.add(claim);
        return !Constraints.of(system).maySatisfy()
                || (claim.relation() == Condition.Relation.NON_NEGATIVE
                        && interval(value).most().signum() < 0);
    }

    /** The values that a polynomial can take, going by types and loop bounds alone. */
    public Interval interval(Polynomial polynomial) {
        return Interval.of(polynomial, symbol -> remembered(intervals, symbol, this::bounded));
    }

    private Interval bounded(Symbol symbol) {
        return rangeOf(symbol).map(this::covered).orElseGet(() -> tested(symbol));
    }

    private Interval covered(Range range) {
        BigInteger least = interval(range.lower()).least();
        return new Interval(
                least, interval(range.upper()).most().subtract(BigInteger.ONE).max(least));
    }

    /** The symbol's type, less what comparisons with constants have ruled out. */
    private Interval tested(Symbol symbol) {
        Interval whole = Interval.ofType(symbol);
        BigInteger least = whole.least();
        BigInteger most = whole.most();
        for (Condition.Sign condition : conditions) {
            if (condition.relation() == Condition.Relation.NON_NEGATIVE
                    && condition.value().terms().size() <= 2) {
                Polynomial variable = condition.value().withoutConstant();
                BigInteger constant = condition.value().constantTerm();
                least = variable.asSymbol().filter(symbol::equals).isPresent() ? least.max(constant.negate()) : least;
                most = variable.negated().asSymbol().filter(symbol::equals).isPresent() ? most.min(constant) : most;
            }
        }
        return new Interval(least, most.max(least));
    }

    public Optional<Range> rangeOf(Symbol symbol) {
        return ranges.stream().filter(range -> range.counter().equals(symbol)).findFirst();
    }

    /** Drops the minima, maxima and quotients that these facts decide. */
    public Polynomial simplify(Polynomial polynomial) {
        if (!polynomial.mentionsAny(symbol -> symbol instanceof Symbol.Extreme || symbol instanceof Symbol.Ratio)) {
            return polynomial;
        }
        return polynomial.mapFactors(symbol -> {
            List<Polynomial> arguments =
                    symbol.arguments().stream().map(this::simplify).toList();
            for (int i = 0; symbol instanceof Symbol.Extreme extreme && i < 2; i++) {
                if (provesAtLeast(arguments.get(i), arguments.get(1 - i))) {
                    return arguments.get(extreme.greatest() ? i : 1 - i);
                }
            }
            boolean vanishes = symbol instanceof Symbol.Ratio
                    && provesAtLeast(arguments.get(0), Polynomial.ZERO)
                    && proves(Condition.less(arguments.get(0), arguments.get(1)));
            return vanishes ? Polynomial.ZERO : symbol.withArguments(arguments);
        });
    }

    /** The conditions that are linked to a polynomial through shared symbols. */
    private List<Condition.Sign> relevantTo(Polynomial polynomial) {
        Set<Symbol> reached = new HashSet<>(polynomial.symbols());
        List<Condition.Sign> rest = all();
        List<Condition.Sign> relevant = new ArrayList<>();
        for (int before = -1; before < relevant.size(); ) {
            before = relevant.size();
            for (Iterator<Condition.Sign> each = rest.iterator(); each.hasNext(); ) {
                Condition.Sign condition = each.next();
                if (condition.value().mentionsAny(reached::contains)) {
                    reached.addAll(condition.value().symbols());
                    relevant.add(condition);
                    each.remove();
                }
            }
        }
        return relevant;
    }

    /** A product of factors that are not negative is not negative, and is at least each factor if all are positive. */
    private List<Condition.Sign> signsOfProducts(Polynomial polynomial) {
        List<Condition.Sign> signs = new ArrayList<>();
        for (Polynomial.Summand term : polynomial.terms()) {
            Monomial monomial = term.monomial();
            Polynomial product = Polynomial.of(monomial, BigInteger.ONE);
            if (monomial.degree() > 1 && allAtLeast(monomial, 0)) {
                signs.add(Condition.atLeast(product, Polynomial.ZERO));
                if (allAtLeast(monomial, 1)) {
                    monomial.factors().forEach(factor -> signs.add(Condition.atLeast(product, Polynomial.of(factor))));
                }
            }
        }
        return signs;
    }

    /** A counter that counts steps of a run-time size stands in products with it, and so must its range. */
    private List<Condition.Sign> scaledRanges() {
        List<Condition.Sign> signs = new ArrayList<>();
        for (Range range : ranges) {
            for (Symbol factor : range.upper().factors()) {
                if (factor instanceof Symbol.Ratio ratio) {
                    range.conditions()
                            .forEach(bound -> signs.add(
                                    Condition.atLeast(bound.value().times(ratio.divisor()), Polynomial.ZERO)));
                }
            }
        }
        return signs;
    }

    private boolean allAtLeast(Monomial monomial, long least) {
        return monomial.factors().stream()
                .distinct()
                .allMatch(factor -> provesAtLeast(Polynomial.of(factor), Polynomial.of(least)));
    }
}
