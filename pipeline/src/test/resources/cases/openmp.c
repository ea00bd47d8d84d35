// A nest inside "parallel for" is tiled as it is without the pragma. The runtime here plays three threads in turn.
// FORMS: lto
// TARGET: avx2
// FLAGS: -fopenmp
// SIZES: 0, 1, 5, 67, 100
// REMARK: applied RegisterTiled in @rows.omp_outlined
// REMARK: applied RegisterTiled in @cells.omp_outlined
// ARM: fast in @cells.omp_outlined at 100
#include "corpus.h"
#include <stdarg.h>

#define PRODUCT                                                                                                        \
  for (int i = 0; i < n; i++)                                                                                          \
    for (int j = 0; j < m; j++) {                                                                                      \
      float sum = 0;                                                                                                   \
      for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * m + j];                                                  \
      c[i * m + j] += sum;                                                                                             \
    }

KERNEL void rows(int n, int m, float *c, const float *a, const float *b) {
#pragma omp parallel for
  PRODUCT
}

KERNEL void cells(int n, int m, float *c, const float *a, const float *b) {
#pragma omp parallel for collapse(2)
  PRODUCT
}

enum { THREADS = 3, SHARED = 5 };

KERNEL void fork_call(void *place, int count, void (*body)(), ...) __asm__("\01__kmpc_fork_call");
KERNEL void fork_call(void *place, int count, void (*body)(), ...) {
  void *shared[SHARED];
  va_list list;
  va_start(list, body);
  for (int i = 0; i < SHARED; i++) shared[i] = va_arg(list, void *);
  va_end(list);
  for (int thread = 0; thread < THREADS; thread++) body(&thread, &thread, shared[0], shared[1], shared[2], shared[3], shared[4]);
}

#define SHARE(bytes, type)                                                                                             \
  KERNEL void share_##bytes(void *, int, int, int *, type *, type *, type *, type, type)                               \
      __asm__("\01__kmpc_for_static_init_" #bytes);                                                                    \
  KERNEL void share_##bytes(void *place, int thread, int kind, int *is_last, type *first, type *last, type *stride,    \
                            type step, type chunk) {                                                                   \
    type count = *last + 1;                                                                                            \
    *first = count * thread / THREADS, *last = count * (thread + 1) / THREADS - 1;                                     \
  }
SHARE(4, int32_t)
SHARE(8, int64_t)
KERNEL void finish(void *place, int thread) __asm__("\01__kmpc_for_static_fini");
KERNEL void finish(void *place, int thread) {}

void setup(int n) {}
void run(int n) {
  rows(n, n + 3, new_f32(n * (n + 3)), new_f32(n * n), new_f32(n * (n + 3)));
  cells(n, n + 3, new_f32(n * (n + 3)), new_f32(n * n), new_f32(n * (n + 3)));
}
