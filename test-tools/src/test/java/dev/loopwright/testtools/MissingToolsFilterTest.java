package dev.loopwright.testtools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.MethodSource;

class MissingToolsFilterTest {
    private final List<String> log = new ArrayList<>();

    private static TestDescriptor tagged(String tag) {
        TestDescriptor test = mock(TestDescriptor.class);
        when(test.getTags()).thenReturn(Set.of(TestTag.create(tag)));
        when(test.getSource()).thenReturn(Optional.of(MethodSource.from(String.class.getName(), "length")));
        return test;
    }

    @Test
    void namesEachTestThatItLeavesOutOnce() {
        var filter = new MissingToolsFilter(List.of("clang-22"), false, log::add);
        assertThat(filter.apply(tagged("llvm")).excluded()).isTrue();
        assertThat(filter.apply(tagged("llvm")).excluded()).isTrue();
        assertThat(filter.apply(tagged("other")).included()).isTrue();
        assertThat(log).containsExactly("[WARNING] Left out: String.length needs clang-22");
    }

    @Test
    void keepsEverythingWhenNothingIsMissing() {
        assertThat(new MissingToolsFilter(List.of(), true, log::add)
                        .apply(tagged("llvm"))
                        .included())
                .isTrue();
    }

    @Test
    void failsWhenTheToolsAreRequired() {
        var filter = new MissingToolsFilter(List.of("clang-22"), true, log::add);
        assertThatThrownBy(() -> filter.apply(tagged("llvm"))).hasMessageContaining("needs clang-22");
    }
}
