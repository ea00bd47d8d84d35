// Each loop has a recurrence to split off, and a tie that a careless split would break.
// IGNORE-COST
// FORMS: raw O1
// SIZES: 0 1 9
#include "corpus.h"

KERNEL void tied_by_memory(int n, float *restrict a, float *restrict b, float *restrict c) {
  for (int i = 1; i < n; i++) {
    a[i] = b[i - 1] + 1;
    for (int j = 0; j < n; j++) c[j * 16 + i] += a[i];
    b[i] = c[i];
  }
}

KERNEL void tied_by_a_scalar(int n, float *restrict a, float *restrict c) {
  float last = 0;
  for (int i = 0; i < n; i++) {
    a[i] = last;
    for (int j = 0; j < n; j++) last = c[j * 16 + i] += 1;
  }
}

KERNEL void loaded_then_overwritten(int n, float *restrict a, float *restrict c) {
  for (int i = 0; i < n; i++) {
    float old = a[i];
    a[i] = 0;
    for (int j = 0; j < n; j++) c[j * 16 + i] += old;
  }
}

void setup(int n) {}
void run(int n) {
  tied_by_memory(n, new_f32(16), new_f32(16), new_f32(256));
  tied_by_a_scalar(n, new_f32(16), new_f32(256));
  loaded_then_overwritten(n, new_f32(16), new_f32(256));
}
