// TARGET: riscv
// REMARK: applied Vectorized ReversesLeft=0 SplicesLeft=0 in @scale
// REMARK: applied Vectorized ReversesLeft=0 SplicesLeft=0 in @masked
// REMARK: applied Vectorized ReversesLeft=0 in @fill
// REMARK: applied Vectorized ReversesLeft=0 in @sum
// REMARK: applied Vectorized in @mirror
// IR-NOT: in @masked: {{llvm\.[a-z.]*(reverse|splice|slide|strided|gather)}}
// IR: in @scale: llvm.experimental.get.vector.length
#include "corpus.h"

#include "count_down.h"
