package dev.loopwright.testtools;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/** Marks a test that runs LLVM or QEMU. Where they are missing, the test is left out and named in the log. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag(NeedsLlvm.TAG)
public @interface NeedsLlvm {
    String TAG = "llvm";
}
