package dev.loopwright.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.text.Demangler;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemanglerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain                                       | plain
            _Z4blurPfPKfi                               | blur(float*, float const*, int)
            _ZN3geo4GridIfE5scaleEf                     | geo::Grid<float>::scale(float)
            _ZNK3geo4GridIfEclEii                       | geo::Grid<float>::operator()(int, int)
            _ZN3geo4GridIdEC2ERKS1_                     | geo::Grid<double>::Grid(geo::Grid<double> const&)
            _Z3dotIfLi4EET_PKS0_S2_                     | dot<float, 4>(float const*, float const*)
            _Z3sumRKSt6vectorIdSaIdEE                   | sum(std::vector<double, std::allocator<double>> const&)
            _ZN12_GLOBAL__N_14stepEv                    | (anonymous namespace)::step()
            _ZL4stepv.omp_outlined                      | step()
            _ZZ4mainENK3$_0clEi                         | main::$_0::operator()(int)
            _ZN6slices3add17h0123456789abcdefE          | slices::add
            _Z9cutShort                                 | _Z9cutShort
            """)
    void readsNames(String symbol, String expected) {
        Demangler.Demangled read = Demangler.of(symbol);
        assertThat(read.name() + read.parameters()).isEqualTo(expected);
    }

    @Test
    void anyTextHasAName() {
        Random dice = new Random(19);
        String letters = "NSTIEZLKPRAFDCJUB_01235fivlt";
        for (int trial = 0; trial < 20_000; trial++) {
            String symbol = dice.ints(dice.nextInt(14), 0, letters.length())
                    .mapToObj(at -> letters.substring(at, at + 1))
                    .collect(Collectors.joining("", "_Z", ""));
            assertThat(Demangler.of(symbol).name()).as(symbol).isNotEmpty();
        }
    }
}
