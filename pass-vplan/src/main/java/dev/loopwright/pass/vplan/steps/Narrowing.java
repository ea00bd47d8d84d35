package dev.loopwright.pass.vplan.steps;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Widen;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Does integer arithmetic in narrower lanes where the ranges of its values allow, as when C widened bytes to int. */
public final class Narrowing {
    private static final Set<Opcode> WRAPPING =
            Set.of(Opcode.ADD, Opcode.SUB, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR);

    private record Range(long least, long most) {
        boolean fits(int bits, boolean signed) {
            return signed ? least >= -(1L << (bits - 1)) && most < 1L << (bits - 1) : least >= 0 && most < 1L << bits;
        }
    }

    private final Map<Recipe, Range> ranges = new HashMap<>();
    private final Map<Recipe, Recipe> replaced = new HashMap<>();
    private final List<Recipe> added = new ArrayList<>();

    private Narrowing() {}

    public static void run(Plan plan) {
        plan.rewrite(new Narrowing()::narrow);
        plan.removeDead();
    }

    private List<Recipe> narrow(Recipe recipe) {
        recipe.replaceOperands(operand -> replaced.getOrDefault(operand, operand));
        added.clear();
        if (recipe.is(Opcode.TRUNC) && isExtension(recipe.input(0))) {
            replaced.put(recipe, resized(recipe.input(0), (Type.Int) recipe.element()));
            return List.copyOf(added);
        }
        if (recipe.action() instanceof Widen widen && widen.operation() instanceof Operation.Compare compare) {
            return narrowComparison(recipe, compare.comparison());
        }
        Optional<Range> range = rangeOf(recipe);
        range.ifPresent(known -> ranges.put(recipe, known));
        if (range.isEmpty()
                || recipe.inputs().size() != 2
                || !recipe.inputs().stream()
                        .allMatch(
                                input -> isExtension(input) || input.constant().isPresent())) {
            return List.of(recipe);
        }
        Opcode opcode = ((Operation.Simple) ((Widen) recipe.action()).operation()).opcode();
        int widest = recipe.inputs().stream()
                .filter(Narrowing::isExtension)
                .mapToInt(input -> input.input(0).element().bits())
                .reduce(Short.SIZE, Math::max);
        for (int bits = widest; bits < recipe.element().bits(); bits *= 2) {
            for (boolean signed : List.of(false, true)) {
                boolean operandsFit = WRAPPING.contains(opcode)
                        || (rangeOfInput(recipe, 0).fits(bits, signed) && rangeOfInput(recipe, 1).most < bits);
                if (range.get().fits(bits, signed) && operandsFit) {
                    Type.Int type = new Type.Int(bits);
                    Opcode narrow = opcode == Opcode.ASHR && !signed ? Opcode.LSHR : opcode;
                    Recipe result = add(
                            new Widen(Operation.of(narrow)),
                            type,
                            List.of(resized(recipe.input(0), type), resized(recipe.input(1), type)),
                            recipe);
                    Recipe extended = add(
                            new Widen(Operation.of(signed ? Opcode.SEXT : Opcode.ZEXT)),
                            recipe.element(),
                            List.of(result),
                            recipe);
                    ranges.put(extended, range.get());
                    replaced.put(recipe, extended);
                    return List.copyOf(added);
                }
            }
        }
        return List.of(recipe);
    }

    /** Values that are not negative compare alike as signed and as unsigned ones. */
    private List<Recipe> narrowComparison(Recipe recipe, Comparison comparison) {
        int bits = recipe.inputs().stream()
                .filter(Narrowing::isExtension)
                .mapToInt(input -> input.input(0).element().bits())
                .max()
                .orElse(0);
        for (boolean signed : List.of(true, false)) {
            if (bits >= Byte.SIZE
                    && bits < Integer.SIZE
                    && recipe.inputs().stream()
                            .allMatch(input ->
                                    (isExtension(input) || input.constant().isPresent())
                                            && ranges.containsKey(input)
                                            && ranges.get(input).fits(bits, signed))) {
                Comparison narrow = signed
                        ? comparison
                        : Comparison.valueOf(comparison.name().replace('S', 'U'));
                List<Recipe> inputs = recipe.inputs().stream()
                        .map(input -> resized(input, new Type.Int(bits)))
                        .toList();
                replaced.put(recipe, add(new Widen(Operation.of(narrow)), Type.I1, inputs, recipe));
                return List.copyOf(added);
            }
        }
        return List.of(recipe);
    }

    private static boolean isExtension(Recipe recipe) {
        return (recipe.is(Opcode.ZEXT) || recipe.is(Opcode.SEXT))
                && Integer.bitCount(recipe.input(0).element().bits()) == 1;
    }

    /** The low bits of a constant or an extension. */
    private Recipe resized(Recipe value, Type.Int type) {
        if (value.constant().isPresent()) {
            return add(new Splat(Operand.of(type, value.constant().getAsLong())), type, List.of(), value);
        }
        Recipe source = value.input(0);
        Opcode cast = source.element().bits() > type.bits()
                ? Opcode.TRUNC
                : value.is(Opcode.SEXT) ? Opcode.SEXT : Opcode.ZEXT;
        return source.element().equals(type)
                ? source
                : add(new Widen(Operation.of(cast)), type, List.of(source), value);
    }

    private Recipe add(Action action, Type type, List<Recipe> inputs, Recipe near) {
        added.add(new Recipe(action, type, inputs, near.origin()));
        return added.get(added.size() - 1);
    }

    /** The signed range of the result, if it is within 32 bits and the operation cannot wrap. */
    private Optional<Range> rangeOf(Recipe recipe) {
        Optional<Range> range = Optional.empty();
        if (recipe.constant().isPresent()) {
            range = Optional.of(
                    new Range(recipe.constant().getAsLong(), recipe.constant().getAsLong()));
        } else if (isExtension(recipe) && recipe.input(0).element().bits() < Integer.SIZE) {
            long count = 1L << recipe.input(0).element().bits();
            range = Optional.of(
                    recipe.is(Opcode.ZEXT) ? new Range(0, count - 1) : new Range(-count / 2, count / 2 - 1));
        } else if (recipe.action() instanceof Widen widen
                && widen.operation() instanceof Operation.Simple simple
                && recipe.inputs().size() == 2
                && recipe.inputs().stream().allMatch(ranges::containsKey)) {
            range = Optional.ofNullable(combine(simple.opcode(), rangeOfInput(recipe, 0), rangeOfInput(recipe, 1)));
        }
        return range.filter(
                known -> known.fits(Math.min(Integer.SIZE, recipe.element().bits()), true));
    }

    private Range rangeOfInput(Recipe recipe, int index) {
        return ranges.getOrDefault(recipe.input(index), new Range(Long.MIN_VALUE, Long.MAX_VALUE));
    }

    private static @Nullable Range combine(Opcode opcode, Range left, Range right) {
        boolean natural = left.least >= 0 && right.least >= 0;
        boolean shift = right.least == right.most && right.least >= 0 && right.most < Integer.SIZE;
        return switch (opcode) {
            case ADD -> new Range(left.least + right.least, left.most + right.most);
            case SUB -> new Range(left.least - right.most, left.most - right.least);
            case MUL -> {
                List<Long> corners = List.of(
                        left.least * right.least,
                        left.least * right.most,
                        left.most * right.least,
                        left.most * right.most);
                yield new Range(Collections.min(corners), Collections.max(corners));
            }
            case AND -> natural ? new Range(0, Math.min(left.most, right.most)) : null;
            case OR, XOR -> natural ? new Range(0, 2 * Long.highestOneBit(left.most | right.most | 1) - 1) : null;
            case SHL -> shift ? new Range(left.least << right.most, left.most << right.most) : null;
            case ASHR, LSHR ->
                shift && (natural || opcode == Opcode.ASHR)
                        ? new Range(left.least >> right.most, left.most >> right.most)
                        : null;
            default -> null;
        };
    }
}
