package dev.loopwright.transform.stages;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Ties;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One dimension of the grid, skewed by time and shifted for each statement, such that no dependence leads backwards along it.
 *
 * @param places of each unit, with its shift
 * @param slope by how much all places move on in each step
 */
record Slant(Map<Piece.Unit, Polynomial> places, int slope) {
    private static final int STEEPEST = 16;

    /** The sink's place must move on by so much more than the source's. */
    private record Edge(Piece.Unit from, Piece.Unit to, boolean inLaterStep) {}

    /** @param grain what each shift and the slope are multiples of */
    static Verdict<Slant> of(Ties ties, Map<Piece.Unit, Polynomial> places, int grain) {
        Map<Edge, Integer> needs = new LinkedHashMap<>();
        for (Ties.Tie tie : ties.all()) {
            Edge edge = new Edge(tie.from(), tie.to(), tie.dependence().isOutermost());
            OptionalInt need = tie.relation()
                    .excess(
                            requireNonNull(places.get(tie.from())),
                            requireNonNull(places.get(tie.to())),
                            needs.getOrDefault(edge, -2),
                            2 * Grid.REACH);
            if (need.isEmpty()) {
                return Verdict.refuse(
                        tie.dependence()
                                .explain(
                                        Message.named("Dependence")
                                                .text(
                                                        "{Sink} may need {Source} from any distance, so that no part of the grid can run ahead in time")));
            }
            needs.put(edge, need.getAsInt());
        }
        for (int slope = 0; slope <= STEEPEST * Grid.REACH; slope += grain) {
            Optional<Map<Piece.Unit, Integer>> shifts = shifts(needs, slope, grain, places.size());
            if (shifts.isPresent()) {
                Map<Piece.Unit, Polynomial> shifted = new LinkedHashMap<>(places);
                shifted.replaceAll((unit, place) -> place.plus(shifts.get().getOrDefault(unit, 0)));
                return Verdict.of(new Slant(shifted, slope));
            }
        }
        return Verdict.refuse(
                Message.named("Dependence").text("within one step, some points need others on both sides of them"));
    }

    /** The longest paths; empty if a cycle makes them endless. */
    private static Optional<Map<Piece.Unit, Integer>> shifts(
            Map<Edge, Integer> needs, int slope, int grain, int units) {
        Map<Piece.Unit, Integer> shifts = new HashMap<>();
        for (int round = 0; round <= units; round++) {
            Map<Piece.Unit, Integer> before = Map.copyOf(shifts);
            needs.forEach((edge, need) -> {
                int least = shifts.getOrDefault(edge.from, 0)
                        - Math.floorDiv(-need, grain) * grain
                        - (edge.inLaterStep ? slope : 0);
                shifts.merge(edge.to, Math.max(0, least), Math::max);
            });
            if (shifts.equals(before)) {
                return Optional.of(shifts);
            }
        }
        return Optional.empty();
    }
}
