package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the arrays that a function allocates, and reads nowhere but in one nest. */
final class Temporaries {
    private static final Pattern ALLOCATES = Pattern.compile("malloc|calloc|aligned_alloc|_Zn[aw][mjy]");
    private static final Pattern READS_NOTHING = Pattern.compile("free|_Zd[al]Pv[mjy]?|llvm\\.(lifetime|memset)\\..*");

    private Temporaries() {}

    static Set<Symbol> in(List<Node> nest, Function function, NaturalLoop root) {
        return Trees.all(nest, Node.Store.class).stream()
                .map(store -> store.access().base())
                .distinct()
                .filter(base -> base instanceof Symbol.Parameter pointer
                        && isAllocated(pointer.value())
                        && isReadOnlyIn(root, pointer.value(), function.instructions()))
                .collect(Collectors.toSet());
    }

    private static boolean isAllocated(Value pointer) {
        Instruction source = Instruction.defining(pointer);
        return source != null
                && (source.operation() instanceof Operation.Alloca
                        || (source.operation() instanceof Operation.Call call
                                && call.prefix().contains("noalias ")
                                && ALLOCATES.matcher(call.callee()).matches()));
    }

    private static boolean isReadOnlyIn(NaturalLoop root, Value pointer, List<Instruction> all) {
        return all.stream()
                .filter(user -> !user.isDebug() && user.operands().contains(pointer))
                .allMatch(user -> {
                    Operation operation = user.operation();
                    if (operation instanceof Operation.Gep) {
                        return isReadOnlyIn(root, user.value(), all);
                    } else if (operation instanceof Operation.Store) {
                        return !user.operand(0).equals(pointer);
                    }
                    return operation instanceof Operation.Load
                            ? root.contains(user.block())
                            : operation instanceof Operation.Compare
                                    || READS_NOTHING.matcher(operation.callee()).matches();
                });
    }
}
