package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the IR itself says about whether accesses through different pointers can overlap. */
public final class Aliasing {
    private final Function function;
    private final AliasMetadata metadata;
    private final boolean allocates;
    private final Map<Value, Set<Value>> objects = new HashMap<>();

    public Aliasing(Function function) {
        this.function = function;
        this.allocates = function.instructions().stream().anyMatch(Aliasing::allocates);
        this.metadata = new AliasMetadata(function.metadata());
    }

    /** For accesses with different bases, one of which is a store. {@link Rows} are checked before the nest. */
    public boolean mayOverlap(Node.Memory first, Node.Memory second) {
        return !Rows.standsForRows(first.access().base())
                && !Rows.standsForRows(second.access().base())
                && mayOverlap(first.access().base(), second.access().base())
                && !metadata.separates(
                        first.origin().attachments(), second.origin().attachments());
    }

    /** For two accesses of one iteration, between which no scalar in their addresses changes. */
    public boolean mayMeetAtOnce(Node.Memory first, Node.Memory second) {
        long gap = second.access()
                .address()
                .minus(first.access().address())
                .asLong()
                .orElse(0);
        return first.access().base().equals(second.access().base())
                ? -second.access().size() < gap && gap < first.access().size()
                : mayOverlap(first, second);
    }

    private boolean mayOverlap(Symbol first, Symbol second) {
        if (first instanceof Symbol.Parameter left && second instanceof Symbol.Parameter right) {
            return mayOverlap(left.value(), right.value());
        }
        return !(first instanceof Symbol.Buffer) && !(second instanceof Symbol.Buffer);
    }

    /** Whether the base may point into memory that the function allocates, as it does for a private array. */
    public boolean mayBeLocal(Symbol base) {
        return allocates
                && !(base instanceof Symbol.Parameter pointer
                        && objectsOf(pointer.value()).stream()
                                .allMatch(object -> Instruction.defining(object) == null));
    }

    private static boolean allocates(Instruction it) {
        Operation operation = it.operation();
        return operation instanceof Operation.Alloca
                || (operation instanceof Operation.Verbatim verbatim
                        && verbatim.opcode().equals("alloca"))
                || operation.callee().matches("__kmpc_\\w*alloc\\w*");
    }

    /** Whether the access may be to {@code errno}, which is one int on its own, and no element of an array. */
    public boolean mayBeErrno(Node.Memory memory) {
        Access access = memory.access();
        return access.type() instanceof Type.Int
                && access.size() <= Integer.BYTES
                && Extents.isInvariant(access.offset())
                && !metadata.excludesPlainInt(memory.origin().attachments())
                && !(access.base() instanceof Symbol.Parameter pointer
                        && objectsOf(pointer.value()).stream().allMatch(Aliasing::isOwnVariable));
    }

    private static boolean isOwnVariable(Value object) {
        Instruction definition = Instruction.defining(object);
        return object instanceof Value.Global global
                ? !global.name().contains("errno")
                : definition != null && allocates(definition);
    }

    /** Whether the types of two accesses keep them apart, whatever their bases. */
    public boolean differInType(Node.Memory first, Node.Memory second) {
        return metadata.separatesByType(
                first.origin().attachments(), second.origin().attachments());
    }

    private boolean mayOverlap(Value first, Value second) {
        Set<Value> others = objectsOf(second);
        return objectsOf(first).stream()
                .anyMatch(left -> others.stream()
                        .anyMatch(right -> left.equals(right) || !(excludes(left, right) || excludes(right, left))));
    }

    /** Whether the first object's kind rules out that the second, a different value, points into it. */
    private boolean excludes(Value object, Value other) {
        if (object instanceof Value.Global global) {
            return function.globals().isConstant(global.name())
                    || (other instanceof Value.Global second
                            && function.globals().isDistinctObject(global.name())
                            && function.globals().isDistinctObject(second.name()));
        }
        if (!isPrivate(object)) {
            return false;
        }
        Instruction source = other instanceof Local local ? local.definition() : null;
        // A pointer from memory or from a call may be a copy of the object's, even under nocapture.
        return source == null ? !(other instanceof Value.Literal) : isPrivate(other);
    }

    /** Whether the function reaches the object through this value alone: a noalias argument, or memory that it allocated. */
    private boolean isPrivate(Value object) {
        if (!(object instanceof Local local)) {
            return false;
        }
        Instruction definition = local.definition();
        return definition == null
                ? function.argumentHas(local, "noalias")
                : definition.operation() instanceof Operation.Alloca
                        || (definition.operation() instanceof Operation.Call call
                                && call.prefix().contains("noalias "));
    }

    /** The values that a pointer is derived from, through offsets and choices. */
    private Set<Value> objectsOf(Value pointer) {
        return objects.computeIfAbsent(pointer, unused -> {
            Set<Value> found = new HashSet<>();
            Set<Value> seen = new HashSet<>();
            Deque<Value> pending = new ArrayDeque<>(List.of(pointer));
            while (!pending.isEmpty()) {
                Value value = pending.pop();
                if (seen.add(value)) {
                    List<Value> sources = sourcesOf(value);
                    pending.addAll(sources);
                    if (sources.isEmpty()) {
                        found.add(value);
                    }
                }
            }
            return found;
        });
    }

    private static List<Value> sourcesOf(Value pointer) {
        Instruction definition = pointer instanceof Local local ? local.definition() : null;
        if (definition == null) {
            return pointer instanceof Value.ConstantGep gep ? gep.operands().subList(0, 1) : List.of();
        } else if (definition.operation() instanceof Operation.Gep) {
            return definition.operands().subList(0, 1);
        } else if (definition.operation().is(Opcode.SELECT)) {
            return definition.operands().subList(1, 3);
        }
        return definition.isPhi() ? definition.operands() : List.of();
    }
}
