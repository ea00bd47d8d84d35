package dev.loopwright.ir.text;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Prints the functions that were split off another one. */
record HelperPrinter(
        Header header, Function caller, AttributeGroups groups, MetadataTable metadata, Set<String> typeNames) {
    /** What is true of the caller, or meant for it, as a whole. Its other attributes say how to compile its code. */
    private static final Pattern CALLERS_OWN = Pattern.compile(
            "memory|read(none|only)|writeonly|\\w*memonly|alwaysinline|inlinehint|noinline|noreturn|speculatable|returns_twice|alloc.*|instrument-function-.*");

    String print(Function helper) {
        String group = groups.groupLike(
                header,
                caller.helperAttributes(),
                name -> !CALLERS_OWN.matcher(name).matches(),
                "noinline");
        String subprogram = header.subprogram()
                .map(original -> " !dbg " + relocate(helper, original))
                .orElse("");
        String parameters = helper.arguments().stream()
                .map(each -> each.type() + (helper.argumentHas(each, "noalias") ? " noalias " : " ") + each)
                .collect(Collectors.joining(", "));
        return "\n\ndefine internal void @%s(%s) %s%s {\n%s}"
                .formatted(helper.name(), parameters, group, subprogram, FunctionPrinter.body(helper, typeNames));
    }

    /** Each function needs a subprogram of its own for its source locations. */
    private String relocate(Function helper, String original) {
        String subprogram = metadata.subprogramLike(original);
        Map<String, String> moved = new HashMap<>();
        UnaryOperator<String> move =
                node -> moved.computeIfAbsent(node, unused -> metadata.relocated(node, subprogram));
        for (Instruction each : helper.instructions()) {
            each.attachments()
                    .get("dbg")
                    .ifPresent(place -> each.setAttachments(each.attachments().with("dbg", move.apply(place))));
            each.attachments()
                    .get("llvm.loop")
                    .ifPresent(id -> each.setAttachments(each.attachments()
                            .with(
                                    "llvm.loop",
                                    metadata.selfReferring(metadata.operands(id).stream()
                                            .skip(1)
                                            .map(move)
                                            .toList()))));
        }
        return subprogram;
    }
}
