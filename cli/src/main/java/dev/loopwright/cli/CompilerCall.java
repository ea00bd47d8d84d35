package dev.loopwright.cli;

import dev.loopwright.pipeline.IrFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The arguments of one call of clang, and the calls that make its outputs by way of IR. */
final class CompilerCall {
    private static final Predicate<String> TAKES_A_VALUE = any(
            "-[oxIDULlFBTuez]|-M[FTQJ]|-X\\w+|-mllvm|-target|-arch"
                    + "|-i(nclude|nclude-pch|macros|system|quote|dirafter|sysroot|prefix|withprefix|withprefixbefore|framework|vfsoverlay)"
                    + "|-framework|-install_name|-rpath|-resource-dir|--(sysroot|param|config|output)|--?serialize-diagnostics");
    private static final Predicate<String> MAKES_NO_CODE =
            any("-E|-MM?|-###|--?|-fsyntax-only|-emit-(llvm|ast)|--(precompile|analyze|help|version)");

    /** A second run would instrument the code again, write a file without its source, or find a pipe of arguments empty. */
    private static final Predicate<String> CANNOT_BE_REPEATED =
            any("-fsanitize(-coverage)?=.*|--?coverage|-ftest-coverage"
                    + "|-f(cs-)?profile-(arcs|generate|instr-generate).*|-fmemory-profile.*|-fpass-plugin=.*|--?save-temps.*"
                    + "|-fwhole-program-vtables|-fvirtual-function-elimination|-fembed-bitcode.*|-fmodule-output.*"
                    + "|-fopenmp-targets=.*|--offload-arch=.*|--driver-mode=cl|-working-directory.*|@.*");

    /** The user's own call has written these files. */
    private static final Predicate<String> WRITES_A_SIDE_FILE = any(
            "-MM?D|-M[PGV]|-M[FTQJ].*|-Wp,-MM?D.*|--?serialize-diagnostics|-ftime-trace.*|-f(save-)?optimization-record.*");

    private static final Predicate<String> NAMES_THE_OUTPUT = any("-o(?!bjc|bject).*|--output(=.*)?");
    private static final Predicate<String> USES_A_PROFILE = any("-f(profile-(instr-|sample-)?use|auto-profile).*");
    private static final Predicate<String> C_LANGUAGE = any("c|c\\+\\+|(c\\+\\+-)?cpp-output");
    private static final Predicate<String> C_FILE = any("(?s).*\\.(c|i|cc|cp|cpp|cxx|c\\+\\+|C|CC|CPP|CXX|ii)");
    private static final Predicate<String> OTHER_SOURCE = any("(?s).*\\.(s|S|sx|m|mm|ll|bc|cu|h|hpp)");
    private static final Predicate<String> LINKED_IN = any("(?s).*\\.(o|lo|obj|a)");
    private static final Predicate<String> STEERS_THE_SEARCH =
            any("--?target(=.*)?|--sysroot(=.*)?|--gcc-.*|--config(=.*)?|-B.*|-m(32|64|abi=.*)");
    private static final String BY_NAME = "none";

    private static final List<String> SILENTLY = List.of("-w", "-Qunused-arguments");

    /**
     * A flag with its value, or a file.
     *
     * @param language what {@code -x} has last said
     */
    record Argument(List<String> words, String language) {
        String first() {
            return words.get(0);
        }

        boolean isFile() {
            return !first().startsWith("-");
        }

        boolean isCSource() {
            return isFile() && (language.equals(BY_NAME) ? C_FILE.test(first()) : C_LANGUAGE.test(language));
        }

        boolean isSource() {
            return isCSource() || (isFile() && (!language.equals(BY_NAME) || OTHER_SOURCE.test(first())));
        }

        /** The file's name without its folder and its ending. */
        String stem() {
            return String.valueOf(Path.of(first()).getFileName()).replaceFirst("\\.[^.]*$", "");
        }
    }

    private final List<Argument> arguments = new ArrayList<>();

    /** @param words with response files expanded */
    CompilerCall(List<String> words) {
        String language = BY_NAME;
        for (int at = 0; at < words.size(); ) {
            String word = words.get(at);
            int end = Math.min(words.size(), at + (TAKES_A_VALUE.test(word) ? 2 : 1));
            if (word.startsWith("-x")) {
                language = word.equals("-x") ? words.get(end - 1) : word.substring(2);
            }
            arguments.add(new Argument(words.subList(at, end), language));
            at = end;
        }
    }

    /** Empty for a compile that Loopwright can take part in. */
    Optional<String> reasonToPassThrough() {
        if (sources().isEmpty()
                || flags().anyMatch(MAKES_NO_CODE)
                || namedOutput().equals(Optional.of("-"))) {
            return Optional.of("it compiles no C or C++ file to a file of machine code");
        }
        if (last(any("-O(\\d*|[szg]|fast)"))
                .filter(level -> !level.first().matches("-O[0g]"))
                .isEmpty()) {
            return Optional.of("it does not optimize");
        }
        return flags().filter(CANNOT_BE_REPEATED).findFirst().map(flag -> "it has " + flag);
    }

    /** A partial link leaves the libraries to a later one. */
    boolean links() {
        return flags().noneMatch(MAKES_NO_CODE.or(any("-[cSr]")));
    }

    /** The objects and archives that a link takes: named, or by {@code -l} from a folder of {@code -L}. */
    List<Path> linkedFiles() {
        Stream<Path> libraries = valuesOf("-L")
                .flatMap(folder -> valuesOf("-l")
                        .map(name -> Path.of(folder, name.startsWith(":") ? name.substring(1) : "lib" + name + ".a")));
        return Stream.concat(arguments.stream().filter(Argument::isFile).map(file -> Path.of(file.first())), libraries)
                .filter(file -> LINKED_IN.test(file.toString()) && Files.isRegularFile(file))
                .distinct()
                .toList();
    }

    private Stream<String> valuesOf(String flag) {
        return arguments.stream()
                .filter(each -> each.first().startsWith(flag))
                .map(each -> String.join("", each.words).substring(flag.length()));
    }

    List<String> words() {
        return arguments.stream().flatMap(each -> each.words.stream()).toList();
    }

    /** The flags that decide where the compiler looks for libraries. */
    List<String> searchFlags() {
        return arguments.stream()
                .filter(each -> STEERS_THE_SEARCH.test(each.first()))
                .flatMap(each -> each.words.stream())
                .toList();
    }

    List<Argument> sources() {
        return arguments.stream().filter(Argument::isCSource).distinct().toList();
    }

    /** The object, the assembly or the linked file that holds the source's code. */
    Path outputOf(Argument source) {
        return Path.of(namedOutput()
                .orElse(
                        flags().anyMatch("-S"::equals)
                                ? source.stem() + ".s"
                                : flags().anyMatch("-c"::equals) ? source.stem() + ".o" : "a.out"));
    }

    List<String> toIr(Argument source, Path ir) {
        Predicate<String> replaced =
                WRITES_A_SIDE_FILE.or(NAMES_THE_OUTPUT).or(any("-c|-S|-f(no-)?lto(=.*)?|-ffat-lto-objects"));
        return Stream.of(
                        arguments.stream()
                                .filter(each -> each.isSource() ? each.equals(source) : !replaced.test(each.first()))
                                .flatMap(each -> each.words.stream()),
                        IrFlags.TO_IR.stream(),
                        IrFlags.forNames(flags().toList()).stream(),
                        // The linker refuses to join modules that disagree on this.
                        last(any("-f(no-)?lto(=.*)?")).stream()
                                .filter(lto -> lto.first().matches("-flto(=(full|auto|jobserver))?"))
                                .map(full -> "-fsplit-lto-unit"),
                        SILENTLY.stream(),
                        Stream.of("-o", ir.toString()))
                .flatMap(words -> words)
                .toList();
    }

    /** The same call with IR in place of some sources. Each file of IR must have its source's stem. */
    List<String> fromIr(Map<Argument, Path> irs) {
        return Stream.concat(
                        arguments.stream()
                                .filter(each -> !WRITES_A_SIDE_FILE.test(each.first()))
                                // The IR has the profile's weights already.
                                .filter(each -> irs.isEmpty() || !USES_A_PROFILE.test(each.first()))
                                .flatMap(each -> irs.containsKey(each)
                                        ? Stream.of("-x", "ir", String.valueOf(irs.get(each)), "-x", each.language)
                                        : each.words.stream()),
                        SILENTLY.stream())
                .toList();
    }

    private Optional<String> namedOutput() {
        return last(NAMES_THE_OUTPUT)
                .map(flag -> flag.words.size() == 2
                        ? flag.words.get(1)
                        : flag.first().replaceFirst("^(--output=|-o)", ""));
    }

    private Optional<Argument> last(Predicate<String> flag) {
        return arguments.stream().filter(each -> flag.test(each.first())).reduce((earlier, later) -> later);
    }

    private Stream<String> flags() {
        return arguments.stream().map(Argument::first);
    }

    private static Predicate<String> any(String alternatives) {
        return Pattern.compile(alternatives).asMatchPredicate();
    }
}
