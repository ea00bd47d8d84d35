package dev.loopwright.testkit;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Swaps the hardware's choice of vector length for that of {@code short-evl.c}. */
final class ShortEvl {
    private static final Pattern CALL =
            Pattern.compile("(call [^@\\n]*)@llvm\\.experimental\\.get\\.vector\\.length\\.(i32|i64)");

    private ShortEvl() {}

    /** Empty if the IR never asks for a vector length. */
    static Optional<String> rewrite(String ir) {
        Matcher calls = CALL.matcher(ir);
        return !calls.find() ? Optional.empty() : Optional.of(calls.replaceAll("$1@loopwright_short_evl_$2") + """

                        declare i32 @loopwright_short_evl_i32(i32 signext, i32 signext, i1 zeroext)
                        declare i32 @loopwright_short_evl_i64(i64, i32 signext, i1 zeroext)
                        """);
    }
}
