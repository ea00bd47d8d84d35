package dev.loopwright.engine;

import dev.loopwright.pass.Remark;
import java.util.List;
import java.util.Optional;

/**
 * What became of one function definition.
 *
 * @param nests its nests, lifted or not, and the remarks on the function as a whole
 * @param fault the stack trace of the optimizer's fault, if one left the function as it was
 */
public record FunctionReport(String name, List<NestReport> nests, Optional<String> fault) {
    public List<Remark> remarks() {
        return nests.stream().flatMap(nest -> nest.remarks().stream()).toList();
    }

    public static List<Remark> remarksOf(List<FunctionReport> functions) {
        return functions.stream()
                .flatMap(function -> function.remarks().stream())
                .toList();
    }

    public List<Remark> unabridged() {
        return nests.stream().flatMap(nest -> nest.unabridged().stream()).toList();
    }
}
