package dev.loopwright.engine.profile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.text.IrModule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The totals of one module's nests, and the routines that keep them and append them to the profile at exit. */
public final class Recorder {
    static final String PREFIX = "loopwright.profile.";
    static final Type FRAME = new Type.Array(3, Type.I64);

    /** The calls, the time with and without inner nests, and then two for each ratio. */
    private static final int FIXED_CELLS = 3;

    private static final int LONGEST_NUMBER = 320;
    private static final Pattern SECTION = Pattern.compile("(?ms)^; if (\\w+)\n(.*?)^; end\n");
    private static final Pattern DECLARATION =
            Pattern.compile("(?m)^(?:declare [^@]*@([\\w.]+)\\(|@(\\w+) = external).*\n");

    private final IrModule module;
    private final String file;
    private final List<String> definitions = new ArrayList<>();
    private final List<String> entries = new ArrayList<>();
    private int longestLine;

    public Recorder(IrModule module, String file) {
        this.module = module;
        this.file = file;
        module.dropPromisesOfPurity();
    }

    /** Returns the address of the nest's totals. Its line is kept as the pieces of text between the numbers. */
    Value add(Profile.Key key, String code, Map<String, List<String>> ratios) {
        String line =
                "{\"format\":%d,\"file\":%s,\"function\":%s,\"nest\":%s,\"code\":%s,\"calls\":\0,\"nanoseconds\":\0%s}\n\0"
                        .formatted(
                                Measurement.FORMAT,
                                quoted(key.file()),
                                quoted(key.function()),
                                quoted(key.nest()),
                                quoted(code),
                                ratios.entrySet().stream()
                                        .map(group -> group.getValue().stream()
                                                .map(at -> "{\"at\":" + quoted(at) + ",\"sum\":\0,\"of\":\0}")
                                                .collect(joining(",", "," + quoted(group.getKey()) + ":[", "]")))
                                        .collect(joining()));
        int cells =
                FIXED_CELLS + 2 * ratios.values().stream().mapToInt(List::size).sum();
        String name = PREFIX + "nest" + entries.size();
        definitions.add(
                "@%s = internal global { i64, i64, [%d x double] } zeroinitializer, align 64".formatted(name, cells));
        definitions.add("@%s.line = private constant %s".formatted(name, bytes(line)));
        entries.add("{ ptr, ptr, i32 } { ptr @%s, ptr @%s.line, i32 %d }".formatted(name, name, cells));
        longestLine = Math.max(longestLine, line.length() + cells * LONGEST_NUMBER);
        return new Value.Global(Type.PTR, name);
    }

    public void finish() {
        if (entries.isEmpty()) {
            return;
        }
        String triple = module.triple();
        boolean windows = triple.matches(".*(windows|mingw|win32).*");
        boolean glibc = triple.contains("linux-gnu");
        boolean apple = triple.matches(".*(apple|darwin).*");
        Map<String, Boolean> systems = Map.of(
                "windows",
                windows,
                "posix",
                !windows,
                "glibc",
                glibc,
                "otherPosix",
                !windows && !glibc,
                "comdats",
                !apple);
        String word = "i" + module.pointerBits();
        Map<String, String> values = Map.of(
                "word",
                word,
                "seconds",
                triple.startsWith("riscv") ? "i64" : word,
                "clock",
                apple ? "6" : triple.contains("freebsd") ? "4" : triple.contains("linux") ? "1" : "0",
                "comdat",
                apple ? "" : ", comdat",
                "count",
                String.valueOf(entries.size()),
                "nests",
                String.join(", ", entries),
                "longest",
                String.valueOf(longestLine),
                "file",
                bytes(file + "\0"));
        String chosen = SECTION.matcher(runtime())
                .replaceAll(section -> Matcher.quoteReplacement(
                        systems.getOrDefault(section.group(1), false) ? section.group(2) : ""));
        String declared = DECLARATION
                .matcher(chosen.replaceAll("(?m)^ *;.*\n", "").replaceAll("([@$])\\.", "$1" + PREFIX))
                .replaceAll(line -> module.has(line.group(line.group(1) == null ? 2 : 1)) ? "" : "$0");
        definitions.forEach(module::append);
        module.append(Pattern.compile("<(\\w+)>")
                .matcher(declared)
                .replaceAll(hole -> Matcher.quoteReplacement(requireNonNull(values.get(hole.group(1))))));
        module.enlist("llvm.global_ctors", PREFIX + "open");
        module.enlist("llvm.global_dtors", PREFIX + "close");
    }

    private static String runtime() {
        try (InputStream text = requireNonNull(Recorder.class.getResourceAsStream("recorder.ll"))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String quoted(String text) {
        return Pattern.compile("[^ -~]|[\"\\\\]")
                .matcher(text)
                .replaceAll(odd ->
                        odd.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()))
                .transform(plain -> "\"" + plain + "\"");
    }

    private static String bytes(String text) {
        byte[] all = text.getBytes(StandardCharsets.UTF_8);
        return "[%d x i8] c\"%s\""
                .formatted(all.length, HexFormat.of().withPrefix("\\").formatHex(all));
    }
}
