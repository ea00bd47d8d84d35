package dev.loopwright.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OptionTest {
    private enum Tail {
        BY_MASK,
        EVL
    }

    private static final Option<Boolean> VERSIONING = Option.flag("versioning", true, "Allow checks.");
    private static final Option<Integer> ROWS = Option.integer("rows", 4, 1, 16, "Rows of a tile.");
    private static final Option<Tail> TAIL = Option.choice("tail", Tail.BY_MASK, "How a loop ends.");

    @Test
    void aFlagIsTrueOrFalse() {
        assertThat(VERSIONING.parse("false")).contains(false);
        assertThat(VERSIONING.parse("True")).contains(true);
        assertThat(VERSIONING.parse("0")).isEmpty();
    }

    @Property(seed = "1", tries = 200)
    void anIntegerIsAcceptedExactlyWithinItsLimits(@ForAll long value) {
        assertThat(ROWS.parse(Long.toString(value)).isPresent()).isEqualTo(value >= 1 && value <= 16);
    }

    @Test
    void aChoiceIsSpelledInLowerCaseWithDashes() {
        assertThat(TAIL.parse("by-mask")).contains(Tail.BY_MASK);
        assertThat(TAIL.parse("BY_MASK")).isEmpty();
        assertThat(TAIL.expected()).isEqualTo("one of by-mask, evl");
    }

    @Test
    void anOptionThatWasNotChosenHasItsDefault() {
        Options options = Options.defaults().with(ROWS, 16);
        assertThat(options.get(ROWS)).isEqualTo(16);
        assertThat(options.get(TAIL)).isEqualTo(Tail.BY_MASK);
    }

    @Test
    void aDefaultOutsideTheLimitsIsRejected() {
        assertThatThrownBy(() -> Option.integer("rows", 0, 1, 16, "")).hasMessageContaining("rows");
    }

    @Test
    void aVersionIsReadFromTheOwnersPackage() {
        assertThat(PassApi.versionOf(OptionTest.class)).isEqualTo("1.2.3");
    }
}
