package dev.loopwright.transform;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Some statements of a nest, with the steps that made them what they are. A pass gets the schedule of a whole nest,
 * narrows it to single loops with {@link #mapLoops}, and hands those to transformations. Schedules are immutable, so a
 * pass can try several, price them, and return the one that it likes. What it {@linkplain #applied said} about the others
 * is dropped with them.
 */
@PublicApi
public final class Schedule {
    private final Site site;
    private final List<Node> body;
    private final History history;
    private final Knowledge knowledge;

    /** What must be true for the body to run in place of the site's start. */
    private final List<Assumption> tests;

    private Schedule(Site site, List<Node> body, History history, Knowledge knowledge, List<Assumption> tests) {
        this.site = site;
        this.body = body;
        this.history = history;
        this.knowledge = knowledge;
        this.tests = tests;
    }

    /** The schedule of a nest that no pass has seen. */
    public static Schedule of(Nest nest, Analyses analyses) {
        // The sizes of a nest are read from the first form of it that the price sees.
        analyses.costs().dimensionsOf(nest);
        return startingAt(
                new Site(analyses, nest, new HashMap<>(), "", Place.top(nest), nest.body(), Set.of(), Map.of()),
                Knowledge.NONE);
    }

    static Schedule startingAt(Site site, Knowledge knowledge) {
        return new Schedule(site, site.start(), History.NONE, knowledge, List.of());
    }

    /** The schedule of a whole nest, for the next pass to go on with. */
    public Schedule forPass(String pass) {
        Nest nest = nest();
        Site next = new Site(
                site.analyses(), site.lifted(), site.orders(), pass, Place.top(nest), nest.body(), Set.of(), Map.of());
        return new Schedule(next, nest.body(), settled().history, Knowledge.NONE, List.of());
    }

    /** The nest that the schedule of a whole nest stands for. */
    public Nest nest() {
        return site.place().nest().withBody(settled().body).assuming(history.assumptions());
    }

    public List<Node> body() {
        return body;
    }

    /** The body's only statement. */
    public Node.Loop loop() {
        if (body.size() == 1 && body.get(0) instanceof Node.Loop loop) {
            return loop;
        }
        throw new IllegalStateException("the schedule is not that of one loop; narrow it with mapLoops");
    }

    public Place place() {
        return tests.isEmpty() ? untested() : untested().assuming(tests);
    }

    /** The place before the tests. */
    Place untested() {
        return history.assumptions().isEmpty() ? site.place() : site.place().assuming(history.assumptions());
    }

    public Analyses analyses() {
        return site.analyses();
    }

    /** The run-time tests that these statements will stand behind, with those from before as the other arm. */
    public List<Assumption> tests() {
        return tests;
    }

    /** The price of these statements, or of those from before if the scenario fails their tests. */
    public double cycles(Scenario scenario) {
        return analyses().costs().price(settled().body, untested()).in(scenario).cycles();
    }

    /** Changes each outermost loop, as a schedule of its own. */
    public Schedule mapLoops(UnaryOperator<Schedule> change) {
        return mapOutermost(Node.Loop.class::isInstance, change);
    }

    /** Changes each outermost loop inside {@link #loop}. */
    public Schedule mapInnerLoops(UnaryOperator<Schedule> change) {
        return mapBodies(inner -> inner.mapLoops(change));
    }

    public Schedule mapOutermost(Predicate<Node> wanted, UnaryOperator<Schedule> change) {
        return Descent.apart(this, part -> Verdict.of(change.apply(part)))
                .toOutermost(wanted)
                .granted()
                .orElseThrow();
    }

    /** Changes the statements from one index up to another, as a schedule of their own. */
    public Schedule mapRange(int from, int to, UnaryOperator<Schedule> change) {
        return Descent.apart(this, part -> Verdict.of(change.apply(part)))
                .toRange(from, to)
                .granted()
                .orElseThrow();
    }

    /** For the schedule of a whole nest: starts again from its loops as they were lifted. */
    public Schedule asLifted() {
        return Trees.same(body, site.lifted().body())
                ? this
                : advanced("go back to the loops as written", site.lifted().body(), Knowledge.NONE);
    }

    /** With the tests in the tree, so that later steps reach both arms. */
    public Schedule withTestsInPlace() {
        return settled();
    }

    /** Changes each body of the only statement. */
    public Schedule mapBodies(UnaryOperator<Schedule> change) {
        return Descent.apart(this, part -> Verdict.of(change.apply(part)))
                .toBodies()
                .granted()
                .orElseThrow();
    }

    /**
     * Takes one more step of this schedule, on each outermost loop with that counter. The step's tests and scratch memory
     * move out to these statements if they can.
     */
    public Verdict<Schedule> at(Symbol.Counter counter, Function<Schedule, Verdict<Schedule>> step) {
        return atOutermost(
                node -> node instanceof Node.Loop loop && loop.counter().equals(counter), step);
    }

    public Verdict<Schedule> atOutermost(Predicate<Node> wanted, Function<Schedule, Verdict<Schedule>> step) {
        return Descent.joined(this, step).toOutermost(wanted);
    }

    /** The same for the body of {@link #loop}. */
    public Verdict<Schedule> inBody(Function<Schedule, Verdict<Schedule>> step) {
        return Descent.joined(this, step).toBodies();
    }

    /** Goes back to before each expansion in these statements, for a pass that can keep those scalars in registers. */
    public Schedule beforeExpansions() {
        List<Node> earlier = withoutExpansions(body);
        return Trees.same(earlier, body) ? this : new Schedule(site, earlier, history, Knowledge.NONE, tests);
    }

    private List<Node> withoutExpansions(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> wayBack(node)
                        .map(this::withoutExpansions)
                        .orElseGet(() -> List.of(Trees.mapBodies(node, this::withoutExpansions)))
                        .stream())
                .toList();
    }

    /** The statements that an expansion took the place of, if the node is one and they still stand for it. */
    public Optional<List<Node>> wayBack(Node node) {
        return node instanceof Node.Scratch scratch
                ? history.waysBack()
                        .getOrDefault(
                                scratch.buffer(), site.waysBack().getOrDefault(scratch.buffer(), Optional.empty()))
                : Optional.empty();
    }

    /** Records a rewrite for which the pass itself answers. */
    public Schedule rewritten(String step, List<Node> nodes, List<Assumption> assumptions) {
        return advanced(step, nodes, Knowledge.NONE).assuming(assumptions);
    }

    /** Says what was done. */
    public Schedule applied(SourceLocation location, Reason reason) {
        return saying(Finding.Kind.APPLIED, location, reason);
    }

    /** Says why something was not done, and what the user could change. */
    public Schedule missed(SourceLocation location, Reason reason) {
        return saying(Finding.Kind.MISSED, location, reason);
    }

    /** Says something that calls for no action. */
    public Schedule note(SourceLocation location, Reason reason) {
        return saying(Finding.Kind.NOTE, location, reason);
    }

    public Schedule saying(Finding.Kind kind, SourceLocation location, Reason reason) {
        // What is said of an expansion is part of it.
        Set<Symbol.Buffer> scratch = body.size() == 1 && body.get(0) instanceof Node.Scratch own
                ? History.with(site.scratch(), own.buffer())
                : site.scratch();
        return with(history.plus(new Finding(kind, location, reason, scratch)));
    }

    /** What was said about these statements, in order. */
    public List<Finding> findings() {
        return history.findings();
    }

    /** Whether this schedule says more than the one that it went on from. */
    public boolean saysMoreThan(Schedule earlier) {
        return findings().size() > earlier.findings().size();
    }

    /** One step to a line. */
    @Override
    public String toString() {
        return settled().history.steps().stream()
                .map(step -> "%s%s: %s%s\n"
                        .formatted(
                                step.pass(),
                                step.location().line() == 0
                                        ? ""
                                        : ", "
                                                + step.location()
                                                        .seenFrom(site.lifted().location()),
                                step.text(),
                                History.isLive(step.scratch(), body) ? "" : " (replaced)"))
                .collect(joining());
    }

    /** The dependences of {@link #loop}, or of an earlier form that covers it. The schedule that is handed on has adopted their assumptions. */
    Verdict<Schedule> withRelations(BiFunction<Schedule, Dependences, Verdict<Schedule>> step) {
        return knowledge
                .relations()
                .map(known -> step.apply(this, known))
                .orElseGet(() -> analyses()
                        .orderings(loop(), place())
                        .then(found -> step.apply(
                                knowing(new Knowledge(Optional.of(found), knowledge.strips()))
                                        .assuming(found.assumptions()),
                                found)));
    }

    /** Records a step. It passes on this schedule's {@link #knowledge} only if it kept that true. */
    Schedule advanced(String step, List<Node> nodes, Knowledge after) {
        return new Schedule(site, nodes, logging(step).history.closingChanged(body, nodes), after, tests);
    }

    Schedule logging(String step) {
        SourceLocation location =
                body.isEmpty() ? site.place().nest().location() : body.get(0).location();
        return with(history.plus(new Step(site.pass(), location, step, site.scratch())));
    }

    /** Makes the site's start the way back from the scratch memory that the body now is. */
    Schedule expandedInto(Symbol.Buffer buffer) {
        return with(history.within(buffer).withWayBack(buffer, Optional.of(site.start())));
    }

    /** Makes the whole nest check these first. */
    public Schedule assuming(List<Assumption> assumptions) {
        return with(history.assuming(assumptions));
    }

    Schedule testing(List<Assumption> more) {
        return new Schedule(site, body, history, knowledge, Assumption.merge(tests, more));
    }

    Schedule knowing(Knowledge other) {
        return new Schedule(site, body, history, other, tests);
    }

    /** With what became of parts of the body. */
    Schedule merged(List<Node> nodes, History ofParts, Knowledge after) {
        return new Schedule(site, nodes, history.then(ofParts), after, tests);
    }

    /** With the tests in the tree. */
    Schedule settled() {
        if (tests.isEmpty()) {
            return this;
        }
        Schedule bare = new Schedule(site, body, history, Knowledge.NONE, List.of());
        return body.equals(site.start())
                ? bare
                : bare.logging(Version.describe(tests))
                        .merged(List.of(Version.node(tests, body, site.start())), History.NONE, Knowledge.NONE);
    }

    private Schedule with(History other) {
        return new Schedule(site, body, other, knowledge, tests);
    }

    Site site() {
        return site;
    }

    History history() {
        return history;
    }

    Knowledge knowledge() {
        return knowledge;
    }
}
