// Three nests of a constant size in one function must share their stack, or a thread of 384 KiB crashes.
// TARGET: avx2
// FORMS: raw lto
// SIZES: 1
// REMARK: applied CacheTiled "packed"
#include "corpus.h"
#include <pthread.h>

enum { N = 1000 };
KERNEL void three(float *restrict a, float *restrict b, float *restrict c) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) a[i * N + j] = b[j * N + i];
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) b[i * N + j] = c[j * N + i];
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) c[i * N + j] += a[j * N + i];
}

static float *a, *b, *c;
static void *work(void *unused) { return three(a, b, c), unused; }
void setup(int n) { if (n == 1) a = new_f32(N * N), b = new_f32(N * N), c = new_f32(N * N); }
void run(int n) {
  if (n != 1) return;
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes), pthread_attr_setstacksize(&attributes, 384 << 10);
  pthread_create(&thread, &attributes, work, 0), pthread_join(thread, 0);
}
