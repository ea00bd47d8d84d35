"""Seeded random kernels for the speed campaign, and the shapes to run them at."""

import math
from dataclasses import dataclass
from random import Random

SIZE_OF = {"i": "n", "j": "m", "l": "k"}
# An element's type, that of sums of it, and the letter by which timing.c knows it.
TYPES = [("float", "float", "f")] * 3 + [("double", "double", "d")] * 2
TYPES += [("int32_t", "int32_t", "i"), ("int16_t", "int32_t", "s"), ("uint8_t", "int32_t", "b"), ("int64_t", "int64_t", "l")]
DENSITIES = [0, 0.001, 0.02, 0.1, 0.3, 0.5, 0.9, 1]
LARGEST_SIZE = 4096
MOST_ITERATIONS = 3_000_000
LARGEST_TRIANGLE = 520
ONE_OF_A_KIND_IN = 12


@dataclass(frozen=True, eq=False)
class Kernel:
    name: str
    text: str
    letter: str
    sizes: tuple[str, ...]
    constants: dict[str, int]
    guarded: bool
    square: bool


@dataclass(frozen=True)
class Case:
    kernel: Kernel
    n: int
    m: int
    k: int
    step: int
    density: float

    def __str__(self) -> str:
        sizes = " ".join(f"{size}={getattr(self, size)}" for size in self.kernel.sizes)
        step = f" step={self.step}" if "* step" in self.kernel.text else ""
        return f"{self.kernel.name} {sizes}{step}" + (f" density={self.density}" if self.kernel.guarded else "")


class Writer:
    """Makes the choices behind one kernel."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.element, self.total, self.letter = self.random.choice(TYPES)
        self.floating = self.letter in "fd"
        self.counters = self.shuffled("ijl"[: self.random.choice([1, *[2] * 7, *[3] * 5])])
        self.constants = {SIZE_OF[each]: self.random.choice([3, 4, 8, 16, 17, 64, 100, 128]) for each in self.counters if self.chance(12)}
        self.triangle = len(self.counters) > 1 and self.chance(8)
        self.from_one: set[str] = set()
        self.guarded = False

    def chance(self, one_in: int) -> bool:
        return self.random.randrange(one_in) == 0

    def shuffled(self, counters: str | list[str]) -> list[str]:
        return self.random.sample(list(counters), len(counters))

    def index(self, counters: list[str]) -> str:
        text = counters[0]
        for counter in counters[1:]:
            text = f"({text}) * {SIZE_OF[counter]} + {counter}" if " " in text else f"{text} * {SIZE_OF[counter]} + {counter}"
        return text

    def operand(self, array: str, needed: str | None = None) -> str:
        counters = self.shuffled(self.counters)[: self.random.choice([1, 2, 2, 2, 2, 3])]
        if needed and needed not in counters:
            counters[self.random.randrange(len(counters))] = needed
        plain = self.index(counters)
        if self.chance(4):
            last = counters[-1]
            backwards = f"{plain[: -len(last)]}{SIZE_OF[last]} - 1 - {last}"
            field = f"({plain}) * {self.random.choice([2, 3, 4])} + 1"
            return f"{array}[{self.random.choice([' + '.join(counters), ' + '.join(counters), backwards, field, f'({plain}) * step'])}]"
        return f"({array}[{plain}] + {array}[{plain} + 1])" if self.chance(10) else f"{array}[{plain}]"

    def value(self, needed: str | None = None) -> str:
        x, y = self.operand("a", needed), self.operand("b")
        usual = [x, f"{x} * {y}", f"{x} * {y}", f"{x} * {y}", f"({x} + {y})", f"({x} - {y}) * ({x} - {y})", f"{x} / {y}", f"({x} > {y} ? {x} : {y})"]
        root = "sqrtf" if self.letter == "f" else "sqrt"
        return self.random.choice(usual + ([f"{root}({x} + {y})"] if self.floating else [f"abs((int)({x} - {y}))", f"({x} * {y} >> 3)"]))

    def halved(self, value: str) -> str:
        return f"{value} * 0.5f" if self.floating else f"({value} >> 1)"

    def guard(self, counters: list[str], statement: str, one_in: int) -> str:
        if not self.chance(one_in):
            return statement
        self.guarded = True
        return f"if (w[{self.index(self.shuffled(counters)[:2])}] > 1) {{ {statement} }}"

    def loops(self, counters: list[str], body: str) -> str:
        for counter in reversed(counters):
            depth = self.counters.index(counter)
            if counter != self.counters[-1]:
                body = self.guard(self.counters[: depth + 1], body, 7)
            end = f"{counter} < {SIZE_OF[counter]}" + (f" && {counter} <= {self.counters[0]}" if self.triangle and depth == 1 else "")
            body = f"for (int {counter} = {int(counter in self.from_one)}; {end}; {counter}++) {{ {body} }}"
        return body

    def elementwise(self) -> str:
        cell = f"out[{self.index(self.shuffled(self.counters))}]"
        return self.loops(self.counters, self.guard(self.counters, f"{cell} {self.random.choice(['=', '=', '+='])} {self.value()};", 6))

    def sum_in_memory(self) -> str:
        summed, *kept = self.shuffled(self.counters)
        return self.loops(self.counters, self.guard(self.counters, f"out[{self.index(kept)}] += {self.value(summed)};", 7))

    def sum_in_scalar(self) -> str:
        cut = len(self.counters) - (2 if len(self.counters) == 3 and self.chance(4) else 1)
        outer, inner = self.counters[:cut], self.counters[cut:]
        term = self.value(inner[-1])
        step = self.random.choice([f"sum += {term};"] * 4 + [f"{self.total} x = {term}; if (x > sum) sum = x;", f"sum = {self.halved('sum')} + {term};"])
        result = self.random.choice(["sum", "sum", self.halved("sum"), "sum > 9 ? sum : 0"])
        start = self.random.choice(["0", "0", f"b[{outer[-1]}]"])
        finish = f"out[{self.index(self.shuffled(outer))}] = {result};"
        return self.loops(outer, f"{self.total} sum = {start}; {self.loops(inner, self.guard(self.counters, step, 7))} {finish}")

    def recurrence(self) -> str:
        layout = self.shuffled(self.counters)
        along = self.random.choice(layout)
        self.from_one.add(along)
        cell = self.index(layout)
        back = " * ".join(["1", *(SIZE_OF[each] for each in layout[layout.index(along) + 1 :])])
        chain = f"out[{cell}] = {self.halved(f'out[{cell} - {back}]')} + {self.value()};"
        beside = f" more[{cell}] = {self.value()};" if len(layout) == 1 or self.chance(3) else ""
        return self.loops(self.counters, self.guard(self.counters, chain + beside, 8))

    def sum_then_scale(self) -> str:
        outer, inner = self.counters[:-1], self.counters[-1:]
        cell = self.index(self.shuffled(self.counters))
        first = self.loops(inner, f"sum += {self.value(inner[0])};")
        return self.loops(outer, f"{self.total} sum = 1; {first} {self.loops(inner, f'out[{cell}] = a[{cell}] * sum;')}")

    def triangle_in_place(self) -> str:
        """Each call starts from `a` again, so that values stay ordinary however often it is timed."""
        self.counters, self.constants = ["i", "j"], {}
        layout = self.random.choice(["out[{0} * n + {1}]", "out[{1} * n + {0}]"])
        at = layout.format
        cell, first, pivot = at("i", "j"), at("i", "j").replace("out", "a"), at("j", "j")

        def term(left: str, right: str) -> str:
            return f"0.0002f * {left} * {right}" if self.floating else f"(1u * {left} * {right} & 3)"

        def scaled(value: str, by: str) -> str:
            return f"{value} / {by}" if self.floating else f"({value} ^ {by}) & 63"

        def each(counter: str, start: str, end: str, body: str) -> str:
            return f"for (int {counter} = {start}; {counter} < {end}; {counter}++) {{ {body} }}"

        def dot(start: str, end: str, right: str, finish: str) -> str:
            return f"{self.total} sum = {first}; {each('l', start, end, 'sum += ' + term(at('i', 'l'), right) + ';')} {cell} = {finish};"

        update = each("j", "l + 1", "n", f"{cell} += {term(at('i', 'l'), at('l', 'j'))};")
        ratio = f"{at('i', 'l')} = {scaled(at('i', 'l'), at('l', 'l'))};"
        copy = each("j", "0", "n", f"{cell} = {first};")
        return self.random.choice(
            [
                each("i", "0", "n", each("j", "0", "i + 1", dot("0", "j", at("j", "l"), f"i == j ? sum : {scaled('sum', pivot)}"))),
                each("i", "0", "n", each("j", "0", "i", dot("0", "j", at("l", "j"), scaled("sum", pivot))) + each("j", "i", "n", dot("0", "i", at("l", "j"), "sum"))),
                each("i", "0", "n", copy) + each("l", "0", "n", each("i", "l + 1", "n", ratio + update)),
                each("i", "0", "n", copy + each("l", "0", "i", ratio + update)),
                each("j", "0", "n", f"for (int i = j - 1; i >= 0; i--) {{ {dot('i + 1', 'j', at('l', 'j'), 'sum')} }}"),
                each("i", "0", "n", f"{self.total} sum = b[i]; {each('l', '0', 'i', 'sum += ' + term(at('i', 'l').replace('out', 'a'), 'out[l]') + ';')} out[i] = sum;"),
            ]
        )

    def stages(self) -> str:
        """A table, a pipeline, time steps, or recurrences along lines."""
        self.counters, self.constants = ["i", "j"], {}

        def mean(left: str, right: str) -> str:
            return self.halved(f"({left} + {right})")

        def inside(statement: str) -> str:
            return f"for (int i = 1; i < n - 1; i++) for (int j = 1; j < m - 1; j++) {{ {statement} }}"

        def smooth(to: str, source: str) -> str:
            first, second = self.random.sample(["- 1", "+ 1", "- m", "+ m"], 2)
            return inside(f"{to}[i * m + j] = {mean(f'{source}[i * m + j {first}]', f'{source}[i * m + j {second}]')};")

        above = self.random.choice(["out[i * m + j - m]", "out[i * m + j - m + 1]", mean("out[i * m + j - m]", "out[i * m + j - m - 1]")])
        lines, length, cell = self.random.choice([("n", "m", "[i * m + j]"), ("m", "n", "[j * m + i]")])
        forwards = f"more[0] = b[i]; for (int j = 1; j < {length}; j++) more[j] = {mean('more[j - 1]', 'a' + cell)};"
        backwards = f"{self.total} last = 0; for (int j = {length} - 1; j >= 0; j--) out{cell} = last = {mean('last', 'more[j]')};"
        return self.random.choice(
            [
                inside(f"out[i * m + j] = {mean(mean('out[i * m + j - 1]', above), self.operand('a'))};"),
                smooth("more", "a") + smooth("out", "more"),
                smooth("out", "a") + f"for (int t = 0; t < 3 * step; t++) {{ {smooth('more', 'out')} {smooth('out', 'more')} }}",
                f"for (int i = 0; i < {lines}; i++) {{ {forwards} {backwards} }}",
            ]
        )

    def kernel(self, name: str, square: bool, staged: bool) -> Kernel:
        kinds = [self.elementwise, self.elementwise, self.sum_in_memory, self.sum_in_memory, self.recurrence, self.sum_then_scale] + [self.sum_in_scalar] * 4
        body = (self.triangle_in_place if square else self.stages if staged else self.recurrence if len(self.counters) == 1 else self.random.choice(kinds))()
        alone = "restrict " if self.chance(3) else ""
        sizes = ", ".join(f"int {'unused_' if size in self.constants else ''}{size}" for size in "nmk")
        fixed = "".join(f"  enum {{ {size} = {value} }};\n" for size, value in self.constants.items())
        arrays = f"{self.element} *{alone}out, {self.element} *{alone}more, const {self.element} *a, const {self.element} *b, const float *w"
        text = f"void SIDE({name})({sizes}, int step, {arrays}) {{\n{fixed}  {body}\n}}\n"
        return Kernel(name, text, self.letter, tuple(sorted(SIZE_OF[each] for each in self.counters)), self.constants, self.guarded, square)


def kernel(seed: int) -> Kernel:
    return Writer(seed).kernel(f"kernel_{seed}", seed % ONE_OF_A_KIND_IN == 0, seed % ONE_OF_A_KIND_IN == 1)


def size(random: Random) -> int:
    """Each magnitude is as likely as any other. A third of the sizes are at a power of two or next to one."""
    magnitude = random.uniform(0, math.log2(LARGEST_SIZE))
    return max(1, 2 ** round(magnitude) + random.choice([-1, 0, 0, 1])) if random.randrange(3) == 0 else round(2**magnitude)


def cases(of: Kernel, count: int) -> list[Case]:
    random = Random(of.name)
    found: list[Case] = []
    while len(found) < count:
        n, m, k = (of.constants.get(each, size(random)) if each in of.sizes else 1 for each in "nmk")
        m = n if of.square else m
        if n * m * k <= MOST_ITERATIONS and (n <= LARGEST_TRIANGLE or not of.square):
            found.append(Case(of, n, m, k, random.choice([1, 1, 2, 3]), random.choice(DENSITIES)))
    return found
