package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.ir.nest.Node;
import java.util.List;
import java.util.Optional;

/**
 * What earlier steps on the same statements have found out, for later ones to use.
 *
 * @param relations the dependences of an earlier form. They cover this one, since every step after it kept each
 *     statement's identity and each counter's meaning.
 * @param strips those that loops were split into, the latest last
 */
record Knowledge(Optional<Dependences> relations, List<Strips> strips) {
    static final Knowledge NONE = new Knowledge(Optional.empty(), List.of());

    Knowledge with(Strips more) {
        return new Knowledge(relations, History.concat(strips, List.of(more)));
    }

    Optional<Strips> stripsOf(Node.Loop loop) {
        return strips.stream()
                .filter(each -> each.source().equals(loop.counter()) && loop.boundsMention(each.counter()))
                .reduce((earlier, later) -> later);
    }
}
