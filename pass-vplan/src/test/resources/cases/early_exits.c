// Each array ends at an unmapped page, or starts at one, and several limits lie far past that.
// TARGET: riscv avx2 avx512 aarch64
// FORMS: raw lto
// IGNORE-COST
// SIZES: 0 1 2 3 8 17 64 65 131 300 5000
// REMARK: applied Vectorized in @forwards
// REMARK: applied Vectorized in @backwards
// REMARK: applied Vectorized in @compare
// REMARK: applied Vectorized in @copy_to_zero
// REMARK: applied Vectorized in @work_then_leave
// REMARK: applied Vectorized in @stored_then_tested
// REMARK: applied Vectorized in @in_each_row
// REMARK: applied Vectorized in @keys
// REMARK: missed UnsafeLoad in @through_a_table
// REMARK: missed UnsafeLoad in @until_it_divides
// REMARK(avx2, avx512, aarch64): missed UnsafeLoad in @read_if_flagged
// REMARK(riscv): applied Vectorized in @read_if_flagged
// IR(riscv): in @forwards: llvm.vp.load.ff
#include "corpus.h"

KERNEL long forwards(const uint8_t *text, long limit) {
  for (long i = 0; i < limit; i++)
    if (text[i] == 0 || text[i] == 2) return i;
  return -1;
}

KERNEL long backwards(const int32_t *last) {
  const int32_t *at = last;
  while (*at != 5000) at--;
  return last - at;
}

// The second string is shorter than the first, and is not read at the first one's end.
KERNEL long compare(const uint8_t *a, const uint8_t *b) {
  long i = 0;
  while (a[i] && (a[i] | b[i]) != 1) i++;
  return i;
}

KERNEL long copy_to_zero(uint8_t *to, const uint8_t *from) {
  long i = 0;
  while ((to[i] = from[i])) i++;
  return i;
}

KERNEL int work_then_leave(int n, float *level, const float *rate, int32_t *count) {
  int i = 0, sum = 0;
  for (; i < n; i++) {
    level[i] += rate[i];
    if (rate[i] > 1.49f) break;
    sum += count[i];
  }
  return i + 7 * sum;
}

KERNEL long stored_then_tested(int n, int32_t *a, const int32_t *b) {
  for (int i = 0; i < n; i++) {
    a[i] = i;
    if (b[i] == 40) return i;
  }
  return -1;
}

KERNEL void in_each_row(int rows, int columns, const uint8_t *cells, int32_t *restrict found) {
  for (long row = 0; row < rows; row++) {
    int i = 0;
    while (i < columns && cells[row * columns + i] > 9) i++;
    found[row] = i;
  }
}

KERNEL long keys(const int32_t *pairs, long limit) {
  for (long i = 0; i < limit; i++)
    if (pairs[2 * i] == 5000) return i;
  return -1;
}

KERNEL long through_a_table(const uint8_t *text, long size, const uint8_t *table) {
  for (long i = 0; i < size; i++)
    if (table[text[i]] == 3) return i;
  return -1;
}

KERNEL long until_it_divides(const int32_t *a, long size) {
  for (long i = 0; i < size; i++)
    if (5000 % a[i] == 0) return i;
  return -1;
}

KERNEL long read_if_flagged(const uint8_t *flags, const uint8_t *values, long size) {
  for (long i = 0; i < size; i++)
    if (flags[i] && values[i] == 0) return i;
  return -1;
}

static uint8_t *string(int n) {
  uint8_t *text = new_u8(n + 1);
  for (int i = 0; i < n; i++) text[i] |= 4;
  text[n] = 0;
  return text;
}

void setup(int n) {}
void run(int n) {
  keep(forwards(string(n), n)), keep(forwards(string(n), 1L << 40)), keep(forwards(string(n), -1));
  int32_t *numbers = new_i32(n + 1), *pairs = new_i32(2 * n + 1);
  numbers[0] = pairs[2 * n] = 5000;
  keep(backwards(numbers + n)), keep(keys(pairs, 1L << 40));
  keep(compare(string(n), new_u8(n)));
  keep(copy_to_zero(new_u8(n + 1), string(n)));
  uint8_t *shifted = string(n + 3);
  keep(copy_to_zero(shifted, shifted + 3));
  float *level = new_f32(n + 1);
  keep(work_then_leave(n, level, new_f32(n), new_i32(n))), keep(work_then_leave(n, level, level, new_i32(n)));
  keep(work_then_leave(n, level + 1, level, new_i32(n)));
  keep(stored_then_tested(n, numbers, numbers)), keep(stored_then_tested(n, numbers, new_i32(n)));
  in_each_row(3, n, new_u8(3 * n), new_i32(3));
  keep(through_a_table(new_u8(n), n, new_u8(256)));
  int32_t *divisors = new_i32(n + 2);
  for (int i = 0; i < n; i++) divisors[i] = 7;
  divisors[n] = 5, divisors[n + 1] = 0;
  keep(until_it_divides(divisors, n + 2));
  uint8_t *flags = new_u8(2 * n);
  for (int i = n; i < 2 * n; i++) flags[i] = 0;
  keep(read_if_flagged(flags, string(n), 2 * n));
}
