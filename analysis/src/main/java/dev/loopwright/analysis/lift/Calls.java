package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.SideEffect;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The instructions with effects in one nest, and the statements that they become. */
final class Calls {
    private static final Pattern UNUSUAL_CALL = Pattern.compile("\\basm\\b|\\[ \"|inalloca|preallocated|swifterror");

    private final Function function;
    private final NaturalLoop root;
    private final List<Instruction> all;
    private final Node.Opaque.Effect effect;

    Calls(Function function, NaturalLoop root) {
        this.function = function;
        this.root = root;
        this.all = root.instructions().stream()
                .filter(each -> Statements.isOpaque(function, each))
                .toList();
        Set<Optional<MathLibrary>> kinds =
                all.stream().map(each -> MathLibrary.of(function, each)).collect(Collectors.toSet());
        this.effect = kinds.contains(Optional.empty())
                ? Node.Opaque.Effect.ANY
                : kinds.size() > 1 || kinds.contains(Optional.of(MathLibrary.EITHER))
                        ? Node.Opaque.Effect.ERRNO
                        : Node.Opaque.Effect.SAME_ERRNO;
    }

    /** Around an unknown call, loops can only be flattened. So it must stand in the last of a chain of loops. */
    Optional<Reason> objection() {
        if (!touchMemory()) {
            return Optional.empty();
        }
        List<NaturalLoop> loops = root.withDescendants();
        NaturalLoop innermost = loops.get(loops.size() - 1);
        boolean chain = loops.size() > 1
                && loops.stream().allMatch(loop -> loop.children().size() < 2);
        return chain && all.stream().allMatch(each -> innermost.contains(each.block()) && isOrdinaryCall(each))
                ? Optional.empty()
                : Optional.of(refusal());
    }

    private boolean isOrdinaryCall(Instruction it) {
        if (it.operation() instanceof Operation.Call call) {
            Attributes attributes = function.globals().attributesOf(call);
            return !call.calls("llvm")
                    && Stream.of("returns_twice", "convergent", "noduplicate").noneMatch(attributes::has);
        }
        return it.operation() instanceof Operation.Verbatim verbatim
                && verbatim.opcode().matches("call|(no)?tail")
                && !verbatim.callee().startsWith("llvm.")
                && !UNUSUAL_CALL.matcher(String.join("", verbatim.pieces())).find();
    }

    /** Names the first of those that the user can do least about. */
    Reason refusal() {
        return all.stream()
                .map(each -> SideEffect.of(
                        function, each, MathLibrary.of(function, each).isPresent()))
                .max(Comparator.comparing(SideEffect::cure))
                .orElseThrow();
    }

    boolean exist() {
        return !all.isEmpty();
    }

    boolean contains(Instruction it) {
        return all.contains(it);
    }

    /** Whether one of them may change any memory, or not return. */
    boolean touchMemory() {
        return effect == Node.Opaque.Effect.ANY;
    }

    /** Those that need to run only once if their arguments are invariant, since {@code errno} ends up the same. */
    List<Instruction> hoistable() {
        return effect == Node.Opaque.Effect.SAME_ERRNO || (effect == Node.Opaque.Effect.ERRNO && all.size() == 1)
                ? all
                : List.of();
    }

    /** A square root is exact, so it becomes an instruction, and only a negative argument still calls the library. */
    List<Node> statements(Instruction call, Optional<Scalar> target, List<Operand> arguments, Origin origin) {
        Type type = target.map(Scalar::type).orElse(Type.VOID);
        if (touchMemory()
                || !call.operation().callee().matches("sqrtf?")
                || !(type.equals(Type.FLOAT) || type.equals(Type.DOUBLE))
                || arguments.size() != 1
                || !arguments.get(0).type().equals(type)) {
            return List.of(new Node.Opaque(target, call.operation(), arguments, origin, effect));
        }
        Scalar negative = new Scalar("negative", Type.I1);
        Node fail = new Node.Opaque(
                Optional.of(new Scalar("unused", type)),
                call.operation(),
                List.of(Operand.of(new Value.Literal(type, "-1.0"))),
                origin,
                effect);
        return List.of(
                new Node.Compute(
                        negative,
                        Operation.of(Comparison.F_OLT),
                        List.of(arguments.get(0), Operand.of(new Value.Literal(type, "0.0"))),
                        origin.placeOnly()),
                new Node.If(
                        new Condition.Truth(negative, true),
                        List.of(fail),
                        List.of(),
                        origin.anew().with(Odds.NEVER)),
                new Node.Compute(
                        target.orElseThrow(),
                        new Operation.Call(
                                Intrinsics.call("sqrt", type).callee(),
                                call.operation().flags(),
                                List.of()),
                        arguments,
                        origin.placeOnly()));
    }
}
