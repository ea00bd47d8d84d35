// Prints digests that any thread would change if it had another rounding, kept its denormals or lost an errno.
#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

void product(int n, float *out, const float *left, const float *right);
void eliminate(int n, float *a);
long count(long n, const float *a);
void roots(long n, float *out, const float *a);

enum { SIDE = 600, LONG = 2000000 };
static float a[LONG], out[LONG];

static void show(const char *what) {
  int error = errno;
  unsigned digest = 0, bits;
  for (long i = 0; i < LONG; i++) memcpy(&bits, out + i, 4), digest = digest * 31 + (out[i] == out[i] ? bits : 0);
  printf("%s %x errno %d\n", what, digest, error);
}

int main(int argc, char **argv) {
  int side = argc > 1 ? atoi(argv[1]) : SIDE;
  for (long i = 0; i < LONG; i++) a[i] = i * 7919 % 1000 / 1000.0f;
  errno = 0;
  product(side, out, a, a + side), show("product");
  for (int i = 0; i < side; i++) out[i * side + i] += 1e6f;
  errno = 0;
  eliminate(side, out), show("eliminate");
  if (argc > 1) return 0;
  printf("count %ld\n", count(LONG, a));

  errno = EBADF;
  roots(LONG, out, a), show("roots");
  for (long at = 100; at < LONG; at += LONG / 7) {
    errno = 0, a[at] = -1;
    roots(LONG, out, a), show("a negative one");
    a[at] = 1;
  }
  fesetround(FE_UPWARD);
#ifdef __x86_64__
  errno = 0;
  roots(LONG, out, a), show("upwards");
  _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON);
#endif
  errno = 0;
  roots(LONG, out, a), show("flushed");
}
