package dev.loopwright.ir.lower;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Metadata;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Tells LLVM which arrays the nest's checks found apart, so that it does not check them again. */
final class AliasScopes {
    private final Metadata metadata;
    private final SortedMap<Symbol, SortedSet<Symbol>> apart = new TreeMap<>();
    private final Map<Symbol, String> scopes = new HashMap<>();

    AliasScopes(Metadata metadata, List<Assumption> assumptions) {
        this.metadata = metadata;
        for (Assumption assumption : assumptions) {
            if (assumption.kind() == Assumption.Kind.OVERLAP
                    && assumption.condition() instanceof Condition.Outside outside) {
                SortedSet<Symbol> pair = outside.value().factors();
                apart.computeIfAbsent(pair.first(), base -> new TreeSet<>()).add(pair.last());
                apart.computeIfAbsent(pair.last(), base -> new TreeSet<>()).add(pair.first());
            }
        }
    }

    /** The declarations tie the scopes to one execution of the nest, which is all that the checks speak of. */
    void declare(Builder builder) {
        if (apart.isEmpty()) {
            return;
        }
        String domain = metadata.selfReferring(List.of());
        for (Symbol base : apart.keySet()) {
            scopes.put(base, metadata.selfReferring(List.of(domain)));
            Value scope = new Value.Literal(Type.METADATA, list(List.of(base)));
            builder.add(null, Intrinsics.call("experimental.noalias.scope.decl"), List.of(scope));
        }
    }

    Attachments addTo(Attachments attachments, Symbol base) {
        Set<Symbol> others = apart.get(base);
        return others == null
                ? attachments
                : attachments.with("alias.scope", list(List.of(base))).with("noalias", list(others));
    }

    private String list(Collection<Symbol> bases) {
        return metadata.tuple(
                bases.stream().map(base -> requireNonNull(scopes.get(base))).toList());
    }
}
