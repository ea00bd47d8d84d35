package dev.loopwright.ir.nest;

import dev.loopwright.ir.Operation;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A statement or a construct of the nest tree. Nodes are records and compare deeply, so tell twins apart by position
 * or by identity.
 */
@PublicApi
public sealed interface Node {
    Origin origin();

    <R> R accept(Visitor<R> visitor);

    /** What this node itself reads, not counting its bodies. */
    List<Operand> operands();

    /** Substitutes in this node itself, not in its bodies. */
    Node substituteOwn(Substitution substitution);

    /** The scalar that this node itself assigns. */
    default Optional<Scalar> assigned() {
        return Optional.empty();
    }

    default List<List<Node>> bodies() {
        return List.of();
    }

    default Node withBodies(List<List<Node>> bodies) {
        return this;
    }

    default SourceLocation location() {
        return origin().location();
    }

    interface Visitor<R> {
        R copy(Copy node);

        R compute(Compute node);

        R load(Load node);

        R store(Store node);

        R opaque(Opaque node);

        R branch(If node);

        R loop(Loop node);

        R repeat(Repeat node);

        R version(Version node);

        R vectorLoop(VectorLoop node);

        R scratch(Scratch node);
    }

    /** A load or a store. */
    sealed interface Memory extends Node {
        Access access();

        /** The same statement at another address. */
        default Memory with(Access other) {
            return this instanceof Store store
                    ? new Store(other, store.value(), origin())
                    : new Load(assigned().orElseThrow(), other, origin());
        }
    }

    record Copy(Scalar target, Operand source, @Override Origin origin) implements Node {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.copy(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of(source);
        }

        @Override
        public Optional<Scalar> assigned() {
            return Optional.of(target);
        }

        @Override
        public Copy substituteOwn(Substitution substitution) {
            return new Copy(substitution.rename(target), substitution.apply(source), origin);
        }
    }

    /** An operation that touches no memory. It may still trap, as a division does. */
    record Compute(
            Scalar target,
            Operation operation,
            @Override List<Operand> operands,
            @Override Origin origin) implements Node {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.compute(this);
        }

        @Override
        public Optional<Scalar> assigned() {
            return Optional.of(target);
        }

        @Override
        public Compute substituteOwn(Substitution substitution) {
            return new Compute(substitution.rename(target), operation, substitution.apply(operands), origin);
        }
    }

    record Load(
            Scalar target,
            @Override Access access,
            @Override Origin origin) implements Memory {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.load(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of(access.pointer());
        }

        @Override
        public Optional<Scalar> assigned() {
            return Optional.of(target);
        }

        @Override
        public Load substituteOwn(Substitution substitution) {
            return new Load(substitution.rename(target), access.substitute(substitution), origin);
        }
    }

    record Store(
            @Override Access access,
            Operand value,
            @Override Origin origin) implements Memory {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.store(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of(value, access.pointer());
        }

        @Override
        public Store substituteOwn(Substitution substitution) {
            return new Store(access.substitute(substitution), substitution.apply(value), origin);
        }
    }

    /** A call, or a volatile or atomic access. */
    record Opaque(
            @Override Optional<Scalar> assigned,
            Operation operation,
            @Override List<Operand> operands,
            @Override Origin origin,
            Effect effect)
            implements Node {
        /** From the mildest on. */
        public enum Effect {
            /** It may set {@code errno}, and all others in the nest to that same value, so they may run in any order. */
            SAME_ERRNO,
            /** It may set {@code errno}, which no access of the nest touches. */
            ERRNO,
            /** It may touch any memory, or never return. */
            ANY
        }

        public Opaque(Optional<Scalar> assigned, Operation operation, List<Operand> operands, Origin origin) {
            this(assigned, operation, operands, origin, Effect.ANY);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.opaque(this);
        }

        @Override
        public Opaque substituteOwn(Substitution substitution) {
            return new Opaque(
                    assigned.map(substitution::rename), operation, substitution.apply(operands), origin, effect);
        }
    }

    /** The polynomial of a sign condition fits 64 bits. */
    record If(
            Condition condition,
            List<Node> then,
            List<Node> otherwise,
            @Override Origin origin) implements Node {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.branch(this);
        }

        @Override
        public List<Operand> operands() {
            return condition.operands();
        }

        @Override
        public List<List<Node>> bodies() {
            return List.of(then, otherwise);
        }

        @Override
        public If withBodies(List<List<Node>> bodies) {
            return new If(condition, bodies.get(0), bodies.get(1), origin);
        }

        @Override
        public If substituteOwn(Substitution substitution) {
            return new If(condition.substitute(substitution), then, otherwise, origin);
        }
    }

    /** {@code for (counter = lower; counter < upper; counter++)}, with both bounds read once and within 63 bits. */
    record Loop(
            Symbol.Counter counter,
            Polynomial lower,
            Polynomial upper,
            List<Node> body,
            LoopHints hints,
            @Override Origin origin)
            implements Node {
        /** The number of iterations; not positive for a loop that does not run. */
        public Polynomial trips() {
            return upper.minus(lower);
        }

        /** A new loop with a new counter, which is given to {@code body}. It takes its place in the source from {@code near}. */
        public static Loop of(
                String name, Polynomial lower, Polynomial upper, Node near, Function<Polynomial, List<Node>> body) {
            Symbol.Counter counter = new Symbol.Counter(name);
            return new Loop(
                    counter,
                    lower,
                    upper,
                    body.apply(Polynomial.of(counter)),
                    LoopHints.NONE,
                    near.origin().placeOnly());
        }

        /** With other statements. What the author promised of the old ones no longer counts. */
        public Loop withBody(List<Node> newBody) {
            return new Loop(counter, lower, upper, newBody, hints.withoutPromise(), origin);
        }

        /** Whether its metadata allows only the transformations that it asks for. */
        public boolean forbidsRestructuring() {
            return hints.has(LoopHints.Pragma.ONLY_FORCED);
        }

        /** Whether a pass may restructure it of its own accord. */
        public boolean invitesRestructuring() {
            return !forbidsRestructuring()
                    && !hints.has(LoopHints.Role.SMALL)
                    && !hints.has(LoopHints.Role.TILED)
                    && !hints.has(LoopHints.Role.FUSED)
                    && !hints.has(LoopHints.Role.PROBE);
        }

        public boolean boundsMention(Symbol symbol) {
            return lower.mentions(symbol) || upper.mentions(symbol);
        }

        public Loop with(LoopHints.Mark mark) {
            return withHints(hints.with(mark));
        }

        public Loop withBounds(Polynomial from, Polynomial to) {
            return new Loop(counter, from, to, body, hints, origin);
        }

        public Loop withHints(LoopHints newHints) {
            return new Loop(counter, lower, upper, body, newHints, origin);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.loop(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of(new Operand.Index(lower, Type.I64), new Operand.Index(upper, Type.I64));
        }

        @Override
        public List<List<Node>> bodies() {
            return List.of(body);
        }

        /** With a body in which each iteration touches no more of the program's memory than before. */
        @Override
        public Loop withBodies(List<List<Node>> bodies) {
            return new Loop(counter, lower, upper, bodies.get(0), hints, origin);
        }

        @Override
        public Loop substituteOwn(Substitution substitution) {
            return withBounds(substitution.apply(lower), substitution.apply(upper));
        }
    }

    /**
     * {@code do body while (again)}: a loop whose iterations cannot be counted beforehand.
     *
     * @param exitTest where the loop is left, for remarks
     */
    record Repeat(
            List<Node> body,
            Operand again,
            LoopHints hints,
            SourceLocation exitTest,
            @Override Origin origin) implements Node {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.repeat(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of(again);
        }

        @Override
        public List<List<Node>> bodies() {
            return List.of(body);
        }

        @Override
        public Repeat withBodies(List<List<Node>> bodies) {
            return new Repeat(bodies.get(0), again, hints, exitTest, origin);
        }

        @Override
        public Repeat substituteOwn(Substitution substitution) {
            return new Repeat(body, substitution.apply(again), hints, exitTest, origin);
        }
    }

    /** Two ways to do the same thing. The fast one runs when all assumptions hold. */
    record Version(
            List<Assumption> assumptions,
            List<Node> fast,
            List<Node> slow,
            @Override Origin origin) implements Node {
        public boolean testsOnlySizes() {
            return assumptions.stream().allMatch(each -> each.kind() == Assumption.Kind.SIZE);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.version(this);
        }

        @Override
        public List<Operand> operands() {
            return assumptions.stream()
                    .flatMap(each -> each.condition().operands().stream())
                    .toList();
        }

        @Override
        public List<List<Node>> bodies() {
            return List.of(fast, slow);
        }

        @Override
        public Version withBodies(List<List<Node>> bodies) {
            return new Version(assumptions, bodies.get(0), bodies.get(1), origin);
        }

        @Override
        public Version substituteOwn(Substitution substitution) {
            List<Assumption> substituted = assumptions.stream()
                    .map(each -> new Assumption(each.kind(), each.condition().substitute(substitution)))
                    .toList();
            return new Version(substituted, fast, slow, origin);
        }
    }

    /**
     * A vectorized loop. {@code code} runs; {@code effects} is the scalar loop that it stands for, which analyses read.
     * Passes may move or copy the node, but rewrite neither part, so it lists no bodies.
     *
     * @param mostLanes the most iterations that run side by side; empty if only the machine limits them
     */
    record VectorLoop(Loop effects, List<Node> code, OptionalInt mostLanes) implements Node {
        @Override
        public Origin origin() {
            return effects.origin();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.vectorLoop(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of();
        }

        @Override
        public VectorLoop substituteOwn(Substitution substitution) {
            return new VectorLoop(
                    (Loop) Trees.substitute(effects, substitution), Trees.substitute(code, substitution), mostLanes);
        }
    }

    /**
     * Stack memory, aligned to a cache line, that lives while the body runs.
     *
     * @param bytes the most that it ever takes
     * @param needed what it takes this time, from 0 to {@code bytes}; each page costs a probe, so small sizes take less
     */
    record Scratch(
            Symbol.Buffer buffer,
            int bytes,
            Polynomial needed,
            List<Node> body,

            @Override Origin origin) implements Node {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.scratch(this);
        }

        @Override
        public List<Operand> operands() {
            return List.of(new Operand.Index(needed, Type.I64));
        }

        @Override
        public List<List<Node>> bodies() {
            return List.of(body);
        }

        @Override
        public Scratch withBodies(List<List<Node>> bodies) {
            return new Scratch(buffer, bytes, needed, bodies.get(0), origin);
        }

        @Override
        public Scratch substituteOwn(Substitution substitution) {
            return new Scratch(buffer, bytes, substitution.apply(needed), body, origin);
        }
    }
}
