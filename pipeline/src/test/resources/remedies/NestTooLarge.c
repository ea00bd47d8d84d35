#define TEN(x) x x x x x x x x x x
#define SWEEP for (int i = 0; i < n; i++) a[i] = a[i] * 3 + step;
#ifndef FIXED
#define PART TEN(SWEEP) SWEEP
#else
__attribute__((noinline)) static void part(int n, float *a, int step) { TEN(SWEEP) SWEEP }
#define PART part(n, a, step);
#endif
void f(int n, float *a, int steps) {
  for (int step = 0; step < steps; step++) { TEN(PART) }
}
