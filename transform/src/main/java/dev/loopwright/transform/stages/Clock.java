package dev.loopwright.transform.stages;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The scalars that pass from one time step to the next without regard to the grid, such as the elapsed time. Each tile can count them anew.
 *
 * @param ticks the statements that do so, which can all run at the start of a step
 * @param rest the loop without them
 */
record Clock(List<Scalar> carried, List<Node> ticks, Node.Loop rest) {
    /** Empty if such a scalar, or one that leaves the loop, depends on more than arithmetic. */
    static Optional<Clock> of(Node.Loop time, Place place) {
        Set<Scalar> carried = Liveness.carriedBy(time);
        Set<Scalar> wanted = Trees.assigned(time.body());
        wanted.removeIf(
                scalar -> !carried.contains(scalar) && !place.liveAfter().contains(scalar));
        List<Node> ticks = DeadStatements.remove(
                Trees.rewrite(time.body(), node -> node instanceof Node.Store ? List.of() : List.of(node)), wanted);
        if (!Trees.all(ticks).stream().allMatch(node -> (node instanceof Node.If || Speculation.isHarmless(node)))) {
            return Optional.empty();
        }
        // The step goes on computing with copies of its own.
        Map<Scalar, Scalar> copies = new LinkedHashMap<>();
        wanted.forEach(scalar -> copies.put(scalar, scalar.twin()));
        Origin origin = time.origin().placeOnly();
        List<Node> start = new ArrayList<>();
        List<Node> reading = new ArrayList<>();
        for (Scalar scalar : carried) {
            Scalar now = scalar.twin();
            start.add(new Node.Copy(now, scalar, origin));
            reading.add(new Node.Copy(requireNonNull(copies.get(scalar)), now, origin));
        }
        Set<Scalar> passing = Trees.assigned(ticks);
        passing.removeAll(wanted);
        List<Node> rest = DeadStatements.remove(
                Trees.concat(reading, Trees.substitute(time.body(), Substitution.ofScalars(copies))), Set.of());
        return Optional.of(new Clock(
                List.copyOf(carried),
                Trees.concat(start, Trees.withFresh(passing, ticks, Map.of())),
                time.withBody(rest)));
    }
}
