package dev.loopwright.transform.pieces;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a nest into the smallest {@link Piece}s. What a scalar takes from one to another is loaded or computed again. */
public final class Outline {
    /** Each one doubles the statements around it. */
    private static final int MOST_BRANCHES = 4;

    private final Dependences dependences;

    /** Where some statements stand. */
    private record Scope(List<Symbol.Counter> counters, Polyhedron domain, Recipes recipes, Facts facts) {
        Scope inside(Node.Loop loop) {
            return new Scope(
                    Stream.concat(counters.stream(), Stream.of(loop.counter())).toList(),
                    domain.and(Facts.Range.of(loop)),
                    recipes,
                    facts.inside(loop));
        }

        Scope where(List<Polynomial> constraints) {
            return new Scope(
                    counters, domain.and(constraints), recipes, facts.and(new Polyhedron(constraints).conditions()));
        }

        Scope with(Recipes more) {
            return new Scope(counters, domain, more, facts);
        }
    }

    private Outline(Dependences dependences) {
        this.dependences = dependences;
    }

    /** For a loop that keeps its scalars inside. */
    public static List<Piece> of(Node.Loop loop, Dependences dependences, Facts facts) {
        return new Outline(dependences)
                .group(List.of(loop), new Scope(List.of(), Polyhedron.ALL, Recipes.in(loop), facts));
    }

    /** Groups end where no scalar without a recipe is live. */
    private List<Piece> pieces(List<Node> nodes, Scope outer) {
        List<Piece> pieces = new ArrayList<>();
        Scope scope = outer;
        int start = 0;
        for (int end = 1; end <= nodes.size(); end++) {
            if (end < nodes.size() && !Trees.hasLoop(nodes.subList(end - 1, end + 1))) {
                continue;
            }
            List<Node> group = nodes.subList(start, end);
            List<Node> rest = nodes.subList(end, nodes.size());
            Recipes more = scope.recipes.after(group, Trees.assigned(rest), access -> lasts(access, outer));
            Set<Scalar> passed = Liveness.of(rest).exposed();
            passed.retainAll(Trees.assigned(group));
            if (passed.stream().allMatch(more::has)) {
                pieces.addAll(group(group, scope));
                scope = scope.with(more);
                start = end;
            }
        }
        return pieces;
    }

    private boolean lasts(Node.Memory access, Scope scope) {
        return dependences.all().stream()
                .noneMatch(each -> each.source().equals(access)
                        && each.sink() instanceof Node.Store
                        && each.level() >= scope.counters.size());
    }

    private List<Piece> group(List<Node> nodes, Scope scope) {
        if (nodes.size() == 1
                && nodes.get(0) instanceof Node.Loop loop
                && Trees.scalarsIn(loop.operands()).isEmpty()
                && Liveness.carriedBy(loop).isEmpty()) {
            return promoted(loop, scope)
                    .map(sum -> unit(sum, scope.where(List.of(loop.trips().plus(-1)))))
                    .orElseGet(() -> {
                        List<Piece> body = pieces(loop.body(), scope.inside(loop));
                        return body.isEmpty() ? body : List.of(new Piece.Loop(loop, body));
                    });
        }
        int at = (int)
                nodes.stream().takeWhile(node -> !Trees.hasLoop(List.of(node))).count();
        if (at < nodes.size()
                && nodes.get(at) instanceof Node.If branch
                && branch.condition() instanceof Condition.Sign sign
                && Trees.scalarsIn(sign.operands()).isEmpty()) {
            List<List<Polynomial>> arms = Stream.of(sign, sign.negated())
                    .flatMap(holds -> constraints(holds, scope.facts).stream())
                    .toList();
            if (arms.size() == 2
                    && Trees.all(nodes, Node.If.class).stream()
                                    .filter(each -> Trees.hasLoop(List.of(each)))
                                    .count()
                            <= MOST_BRANCHES) {
                return IntStream.range(0, 2)
                        .boxed()
                        .flatMap(arm -> pieces(
                                Trees.concat(
                                        Trees.concat(
                                                nodes.subList(0, at),
                                                branch.bodies().get(arm)),
                                        nodes.subList(at + 1, nodes.size())),
                                scope.where(arms.get(arm)))
                                .stream())
                        .toList();
            }
        }
        return unit(nodes, scope);
    }

    private static Optional<List<Polynomial>> constraints(Condition.Sign sign, Facts facts) {
        Polynomial value = sign.value();
        return switch (sign.relation()) {
            case NON_NEGATIVE -> Optional.of(List.of(value));
            case ZERO -> Optional.of(List.of(value, value.negated()));
            case NON_ZERO ->
                Stream.of(value, value.negated())
                        .filter(side -> facts.provesAtLeast(side, Polynomial.ZERO))
                        .findFirst()
                        .map(side -> List.of(side.plus(-1)));
        };
    }

    private static List<Piece> unit(List<Node> nodes, Scope scope) {
        List<Node> closed = scope.recipes.close(nodes);
        return closed.isEmpty() ? List.of() : List.of(new Piece.Unit(closed, scope.counters, scope.domain));
    }

    /** An inner loop that updates cells in place, with those in scalars. It stands for the loop where that runs. */
    private Optional<List<Node>> promoted(Node.Loop loop, Scope scope) {
        List<Node> inside = Trees.all(loop.body());
        return Cells.of(loop.body())
                .filter(cells -> cells.accesses().stream()
                        .noneMatch(cell -> cell.offset().mentions(loop.counter())))
                .filter(cells -> dependences.all().stream()
                        .noneMatch(each -> inside.contains(each.source())
                                && inside.contains(each.sink())
                                && each.level() >= scope.counters.size()
                                && !each.source().access().equals(each.sink().access())))
                .map(cells -> Trees.concat(
                        Trees.concat(cells.loads(), List.of(loop.withBody(cells.body()))), cells.stores()));
    }
}
