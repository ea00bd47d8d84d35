package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tests each pair of accesses in a loop. */
public final class DependenceTest {
    private static final int MOST_QUESTIONS = 20_000;

    private final Aliasing aliasing;
    private final Place place;
    private final Node.Loop loop;
    private final References references;
    private final Map<Question, Answer> answers = new HashMap<>();
    private final Map<Long, Answer> answersByCell = new HashMap<>();
    private final Map<List<Symbol>, Optional<List<Assumption>>> overlapChecks = new HashMap<>();
    /** Kept for each pair of scopes, since facts remember their answers. */
    private final Map<List<Reference.Scope>, Facts> pairFacts = new HashMap<>();

    private final Map<Polynomial, Polynomial> primedOffsets = new HashMap<>();

    private final List<Dependence> dependences = new ArrayList<>();
    private final List<Dependences.Assumed> assumed = new ArrayList<>();

    /** Pairs that are equally far apart have the same answer, which keeps long unrolled bodies cheap. */
    private record Question(
            Polynomial difference,
            int firstSize,
            int secondSize,
            Reference.Scope first,
            Reference.Scope second,
            List<List<Condition.Sign>> shared) {}

    /** @param meeting when the two touch the same bytes, as far as that is known */
    private record Answer(List<DirectionSearch.Order> orders, List<Assumption> needs, List<Condition.Sign> meeting) {}

    private DependenceTest(Aliasing aliasing, Place place, Node.Loop loop) {
        this.aliasing = aliasing;
        this.place = place;
        this.loop = loop;
        this.references = new References(loop, place.facts());
    }

    /** The dependences among the loads and stores. Opaque statements are the caller's concern. */
    public static Verdict<Dependences> run(Aliasing aliasing, Place place, Node.Loop loop) {
        return new DependenceTest(aliasing, place, loop).run();
    }

    private Verdict<Dependences> run() {
        List<Reference> all = references.all();
        for (Reference first : all) {
            for (Reference second : all.subList(first.position(), all.size())) {
                if (first.writes() || second.writes()) {
                    test(first, second);
                }
            }
            if (answers.size() > MOST_QUESTIONS) {
                return Verdict.refuse(
                        Message.named("TooManyAccesses").text("the loop has too many accesses to compare"));
            }
        }
        return Verdict.of(new Dependences(List.copyOf(dependences), List.copyOf(assumed)));
    }

    private void test(Reference first, Reference second) {
        Symbol base = first.access().base();
        Symbol other = second.access().base();
        if (base.equals(other) && !references.varies(base)) {
            Answer answer = answersByCell.computeIfAbsent(
                    (long) first.cell() * references.all().size() + second.cell(), unused -> subscripts(first, second));
            boolean indirect = !answer.orders.isEmpty()
                    && (first.access().offset().mentionsAny(references::varies)
                            || second.access().offset().mentionsAny(references::varies));
            record(first, second, answer, indirect ? Dependence.Cause.INDIRECT : Dependence.Cause.SUBSCRIPTS);
        } else if (base.equals(other) || aliasing.mayOverlap(first.node(), second.node())) {
            Answer answer = overlapChecks
                    .computeIfAbsent(
                            List.of(base, other),
                            pair -> Footprints.apart(place.nest().setting().footprints(), base, other))
                    .map(needs -> new Answer(List.of(), needs, List.of()))
                    .orElseGet(() -> new Answer(
                            DirectionSearch.anyOrder(first.scope().commonLoops(second.scope())), List.of(), List.of()));
            record(
                    first,
                    second,
                    answer,
                    references.varies(base) || references.varies(other)
                            ? Dependence.Cause.INDIRECT
                            : Dependence.Cause.UNTESTABLE_OVERLAP);
        }
    }

    private void record(Reference first, Reference second, Answer answer, Dependence.Cause cause) {
        if (!answer.needs.isEmpty()) {
            assumed.add(new Dependences.Assumed(first.node(), second.node(), answer.needs));
        }
        boolean itself = first.position() == second.position();
        // The promise assumes a private array for each iteration, but clang allocates one for all of them.
        boolean promisedParallel = loop.hints().promisedIndependent()
                && cause != Dependence.Cause.SUBSCRIPTS
                && !(aliasing.mayBeLocal(first.access().base())
                        && aliasing.mayBeLocal(second.access().base()));
        for (DirectionSearch.Order order : answer.orders) {
            Reference source = order.reversed() ? second : first;
            Reference sink = order.reversed() ? first : second;
            List<Node.Loop> loops =
                    first.scope().loops.subList(0, order.directions().size());
            Dependence dependence = new Dependence(
                    source.node(),
                    sink.node(),
                    source.position(),
                    sink.position(),
                    loops,
                    order.directions(),
                    order.leastDistance(),
                    cause,
                    new Relation(
                            () -> constraints(first, second, answer),
                            references.primes(),
                            order.reversed(),
                            loops,
                            order.level()));
            boolean redundant = itself && (order.reversed() || order.leastDistance() == 0);
            if (!redundant && !(promisedParallel && dependence.isOutermost())) {
                dependences.add(dependence);
            }
        }
    }

    private List<Condition.Sign> constraints(Reference first, Reference second, Answer answer) {
        List<Condition.Sign> all =
                bothOf(first.scope(), second.scope()).assuming(answer.needs).all();
        all.addAll(answer.meeting);
        return all;
    }

    private Answer subscripts(Reference first, Reference second) {
        Meeting meeting = new Meeting(
                first.access().offset(),
                first.access().size(),
                primedOffsets.computeIfAbsent(second.access().offset(), references.primes()::apply),
                second.access().size());
        Question question = new Question(
                meeting.difference(),
                first.access().size(),
                second.access().size(),
                first.scope(),
                second.scope(),
                sharedValues(first, second));
        return answers.computeIfAbsent(
                question, unused -> answer(question, meeting, first.access().base() instanceof Symbol.Buffer));
    }

    /** What holds when one access runs in the first scope, and another, with primed counters, in the second. */
    private Facts bothOf(Reference.Scope first, Reference.Scope second) {
        Substitution primes = references.primes();
        Facts both = first.facts;
        List<Facts.Range> ranges = second.facts.ranges();
        for (Facts.Range range : ranges.subList(place.facts().ranges().size(), ranges.size())) {
            Symbol primed =
                    primes.apply(Polynomial.of(range.counter())).asSymbol().orElseThrow();
            both = both.inside(
                    new Facts.Range((Symbol.Counter) primed, primes.apply(range.lower()), primes.apply(range.upper())));
        }
        return both.and(second.facts.conditions().stream()
                .map(condition -> condition.substitute(primes))
                .toList());
    }

    /** A pass lays out scratch memory itself, so a constant step there hints at no row that a run might stay in. */
    private Answer answer(Question question, Meeting meeting, boolean inScratch) {
        Substitution primes = references.primes();
        Facts both = pairFacts.computeIfAbsent(
                List.of(question.first, question.second), unused -> bothOf(question.first, question.second));

        List<Polynomial> distances = question.first.loops.subList(0, question.shared.size()).stream()
                .map(common -> Polynomial.of(common.counter()))
                .map(counter -> primes.apply(counter).minus(counter))
                .toList();
        DirectionSearch search = new DirectionSearch(distances, question.shared);
        Dimensions symbolic = Dimensions.atSymbolicPitches(meeting, both);
        Answer answer = answer(search, symbolic, both);
        Dimensions finer = answer.orders.isEmpty() || inScratch ? symbolic : symbolic.atConstantPitches(both);
        Answer finerAnswer = finer.equals(symbolic) ? answer : answer(search, finer, both);
        return finerAnswer.orders.equals(answer.orders) ? answer : finerAnswer;
    }

    private static Answer answer(DirectionSearch search, Dimensions dimensions, Facts facts) {
        List<Condition.Sign> system = facts.assuming(dimensions.needs()).all();
        system.addAll(dimensions.conditions());
        return new Answer(search.orders(system), dimensions.needs(), dimensions.conditions());
    }

    private List<List<Condition.Sign>> sharedValues(Reference first, Reference second) {
        if (!first.access().offset().mentionsAny(Symbol.Variable.class::isInstance)) {
            return Collections.nCopies(first.scope().commonLoops(second.scope()), List.of());
        }
        List<List<Condition.Sign>> shared = Stream.<List<Condition.Sign>>generate(ArrayList::new)
                .limit(first.scope().commonLoops(second.scope()))
                .toList();
        for (Symbol symbol : first.access().offset().symbols()) {
            if (symbol instanceof Symbol.Variable variable) {
                Polynomial value = Polynomial.of(symbol);
                references
                        .levelOfSameValue(variable.scalar(), first, second)
                        .ifPresent(loops -> shared.get(loops - 1)
                                .add(Condition.equal(value, references.primes().apply(value))));
            }
        }
        return shared;
    }
}
