package dev.loopwright.validator;

import dev.loopwright.ir.nest.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A body of the new tree that some input should reach.
 *
 * @param path the constructs around it, outermost first
 */
record Goal(List<Turn> path) {
    /** Into one body of a node. */
    record Turn(Node node, int body) {
        List<Node> nodes() {
            return node.bodies().get(body);
        }
    }

    /** One for each body that holds anything and for each slow arm, each before those inside it. */
    static List<Goal> allIn(List<Node> nodes) {
        List<Goal> goals = new ArrayList<>();
        collect(nodes, List.of(), goals);
        return goals;
    }

    private static void collect(List<Node> nodes, List<Turn> path, List<Goal> goals) {
        for (Node each : nodes) {
            Node node = each instanceof Node.VectorLoop vector ? vector.effects() : each;
            for (int body = 0; body < node.bodies().size(); body++) {
                Turn turn = new Turn(node, body);
                if (!turn.nodes().isEmpty() || (node instanceof Node.Version && body == 1)) {
                    List<Turn> longer =
                            Stream.concat(path.stream(), Stream.of(turn)).toList();
                    goals.add(new Goal(longer));
                    collect(turn.nodes(), longer, goals);
                }
            }
        }
    }

    Turn last() {
        return path.get(path.size() - 1);
    }

    boolean isAmong(Set<Node> reached) {
        return last().nodes().stream().anyMatch(reached::contains);
    }

    boolean isFastArm() {
        return last().node instanceof Node.Version && last().body == 0;
    }
}
