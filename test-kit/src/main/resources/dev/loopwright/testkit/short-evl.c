// Stands in for llvm.experimental.get.vector.length. Hardware may split the last two vectors' worth of iterations
// evenly, so that a vector falls short before the last trip. QEMU never does, so tests link this instead.
#include <stdbool.h>
#include <stdint.h>

int32_t loopwright_short_evl_i64(uint64_t left, int32_t factor, bool scalable) {
  unsigned long register_bytes;
  __asm__("csrr %0, vlenb" : "=r"(register_bytes));
  uint64_t lanes = scalable ? factor * (register_bytes / 8) : (uint64_t)factor;
  if (left <= lanes) return left;
  return left < 2 * lanes ? left - left / 2 : lanes;
}

int32_t loopwright_short_evl_i32(uint32_t left, int32_t factor, bool scalable) {
  return loopwright_short_evl_i64(left, factor, scalable);
}
