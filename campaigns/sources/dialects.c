// C with OpenMP, assertions, variable-length arrays, vectors, inline assembly, computed gotos and setjmp.
#include <assert.h>
#include <complex.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))
enum { N = 45 };
typedef float Four __attribute__((vector_size(16)));
static jmp_buf escape;

KERNEL void multiply(int n, float out[n][n], float left[n][n], float right[n][n]) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += left[i][k] * right[k][j];
      out[i][j] = sum;
    }
}

KERNEL void scale(int n, float *cells) {
  for (int x = 0; x < n; x++)
#pragma omp simd
    for (int y = 0; y < n; y++) cells[y * n + x] *= 0.5f;
}

KERNEL void asserted(int n, float *cells, int size) {
  for (int x = 0; x < n; x++)
    for (int y = 1; y < n; y++) {
      assert(y * n + x < size);
      cells[y * n + x] += cells[(y - 1) * n + x];
    }
}

KERNEL void abandoned(int n, float *cells, int size) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) {
      if (y * n + x >= size) longjmp(escape, 1);
      cells[y * n + x] += x;
    }
}

KERNEL void unusual(int n, Four *fours, double complex *numbers, unsigned __int128 *huge) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) fours[y * n + x] += (float)x, numbers[y * n + x] += y * I, huge[y * n + x] += (unsigned __int128)x << 70;
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) __asm__ volatile("" : : "r"(&fours[y * n + x]) : "memory");
}

KERNEL int interpret(int count, ...) {
  static void *const steps[] = {&&add, &&twice};
  va_list codes;
  va_start(codes, count);
  int value = 1;
  while (count-- > 0) {
    goto *steps[va_arg(codes, int)];
  add:
    value += 3;
  twice:
    value *= 2;
  }
  va_end(codes);
  return value;
}

static float a[N][N], b[N][N];
static Four fours[N * N];
static double complex numbers[N * N];
static unsigned __int128 huge[N * N];

int main(void) {
  for (int i = 0; i < N * N; i++) a[i / N][i % N] = i % 17 / 4.f;
  multiply(N, b, a, a), scale(N, (float *)b), asserted(N, (float *)b, N * N), abandoned(N, (float *)b, N * N);
  if (!setjmp(escape)) abandoned(N, (float *)b, N * N - 3);
  unusual(N, fours, numbers, huge);
  for (int i = 0; i < N * N; i += 7) printf("%a %a %a %d\n", b[i / N][i % N], fours[i][1], cimag(numbers[i]), (int)(huge[i] >> 70));
  printf("%d\n", interpret(3, 0, 1, 0));
}
