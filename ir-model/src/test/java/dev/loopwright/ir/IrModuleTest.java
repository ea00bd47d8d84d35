package dev.loopwright.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopwright.ir.text.IrException;
import dev.loopwright.ir.text.IrModule;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IrModuleTest {
    private static final String COUNTER = """
            ; a comment
            @"grüße" = global [2 x i8] c"a;"
            define i32 @count(i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %next = add nsw i32 %i, 1
              %old = atomicrmw add ptr @"grüße", i8 1 seq_cst
              %more = icmp slt i32 %next, %n
              br i1 %more, label %loop, label %done, !future !0
            done:
              ret i32 %next
            }
            !0 = !{}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "  \t\n"})
    void whatIsNotChangedIsWrittenBackByteForByte(String lineEnd) {
        byte[] text = COUNTER.replace("\n", lineEnd).getBytes(StandardCharsets.UTF_8);

        assertThat(readAll(text).print()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"Debian clang version 15.0.6,15", "flang version 22.1.8,22", "rustc version 1.95.0,"})
    void theProducerTellsTheReleaseOfLlvm(String producer, Integer release) {
        String text = COUNTER + "!llvm.ident = !{!1}\n!1 = !{!\"" + producer + "\"}\n";

        assertThat(readAll(text.getBytes(StandardCharsets.UTF_8)).llvmRelease())
                .isEqualTo(release == null ? OptionalInt.empty() : OptionalInt.of(release));
    }

    @Test
    void aReprintedFunctionKeepsWhatTheModelDoesNotKnow() {
        IrModule module = readAll(COUNTER.getBytes(StandardCharsets.UTF_8));
        module.replace(module.function("count"));

        assertThat(new String(readAll(module.print()).print(), StandardCharsets.UTF_8))
                .contains("atomicrmw add ptr @\"grüße\", i8 1 seq_cst", "!future !0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "%i, 1|%missing, 1|8",
                "label %done|label %nowhere|11",
                "%next, %n|%next %n|10",
                "ret i32 %next|ret i32|13"
            })
    void malformedIrIsRefusedAtItsLine(String good, String bad, int line) {
        assertThatThrownBy(() -> readAll(COUNTER.replace(good, bad).getBytes(StandardCharsets.UTF_8)))
                .isInstanceOfSatisfying(
                        IrException.class, error -> assertThat(error.line()).isBetween(line, line + 1));
    }

    private static IrModule readAll(byte[] text) {
        IrModule module = IrModule.read("count.ll", text);
        module.functionNames().forEach(module::function);
        return module;
    }

    @Test
    void aCallOfAnIntrinsicMustMatchItsDeclaration() {
        IrModule module = IrModule.read("call.ll", """
    declare i32 @llvm.smax.i32(i32, i32)
    define i32 @f() {
      %r = call i32 @llvm.smax.i32(i32 1)
      ret i32 %r
    }
    """.getBytes(StandardCharsets.UTF_8));
        assertThatThrownBy(() -> module.function("f"))
                .isInstanceOf(IrException.class)
                .hasMessageContaining("llvm.smax.i32");
    }

    @Test
    void withoutALayoutTheTripleDecides() {
        Type record = new Type.Struct(List.of(Type.I32, Type.I64), false);
        assertThat(new DataLayout("", "x86_64-linux-gnu", Map.of()).fieldOffset(record, 1))
                .hasValue(8);
        assertThat(new DataLayout("", "x86_64-linux-gnu", Map.of()).allocSize(new Type.Int(128)))
                .isEmpty();
        assertThat(Stream.of(
                                "x86_64-linux-gnu",
                                "arm64-apple-macosx",
                                "x86_64-linux-gnux32",
                                "arm64_32-apple-watchos",
                                "i686-linux-gnu")
                        .filter(triple -> new DataLayout("", triple, Map.of()).pointerBits() > 0))
                .containsExactly("x86_64-linux-gnu", "arm64-apple-macosx");
    }
}
