// TARGET: riscv
// FORMS: O2
// IGNORE-COST
// PASSES: vplan<no-eliminate-reverses>
// PASSES: vplan<no-eliminate-reverses;no-reverse-by-stride>
// PASSES: vplan<no-eliminate-splices>
// PASSES: vplan<no-eliminate-reverses;no-reverse-by-stride;no-eliminate-splices>
// PASSES: vplan<tail-folding=mask>
// REMARK: applied Vectorized in @masked
#include "corpus.h"

#include "count_down.h"
