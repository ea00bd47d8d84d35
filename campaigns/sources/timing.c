// Times the two builds of some kernels. Each line of input is a case: kernel, element, n, m, k, step, density, turns.
// Each line of output has the nanoseconds of one call of clang's build and of ours, and whether their results agree.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef void Kernel(int n, int m, int k, int step, void *out, void *more, const void *a, const void *b, const float *w);
extern Kernel *const clang_all[], *const ours_all[];

enum { ARRAYS = 4, WIDEST_STEP = 4, SLACK = 64, SHORTEST_TURN_NS = 100000 };

static uint64_t state;

static double uniform(void) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (double)(state >> 11) / (double)(1ull << 53);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static size_t bytes_of(char element) { return element == 'b' ? 1 : element == 's' ? 2 : strchr("fi", element) ? 4 : 8; }

static void fill(void *array, char element, size_t count) {
  for (size_t i = 0; i < count; i++) {
    double value = 1 + uniform();
    int whole = (int)(value * 30) - 29;
    if (element == 'f') ((float *)array)[i] = (float)value;
    else if (element == 'd') ((double *)array)[i] = value;
    else if (element == 'b') ((uint8_t *)array)[i] = whole;
    else if (element == 's') ((int16_t *)array)[i] = whole;
    else if (element == 'i') ((int32_t *)array)[i] = whole;
    else ((int64_t *)array)[i] = whole;
  }
}

int main(void) {
  int kernel, n, m, k, step, turns;
  char element;
  double density;
  while (scanf("%d %c %d %d %d %d %lf %d", &kernel, &element, &n, &m, &k, &step, &density, &turns) == 8) {
    size_t cells = (size_t)n * m * k + n + m + k + SLACK, bytes = cells * bytes_of(element);
    char *block[ARRAYS], *array[ARRAYS], *before = malloc(bytes), *expected = malloc(2 * bytes);
    float *w = malloc(cells * sizeof *w);
    state = 1;
    for (int i = 0; i < ARRAYS; i++) {
      size_t spread = i < 2 ? 1 : WIDEST_STEP;
      // Arrays start where malloc might put them, and not all at one offset in a page.
      block[i] = aligned_alloc(4096, (spread * bytes + 8191) / 4096 * 4096);
      array[i] = block[i] + i * 848;
      fill(array[i], element, spread * cells);
    }
    for (size_t i = 0; i < cells; i++) w[i] = uniform() < density ? 2 : 0;
    memcpy(before, array[0], bytes);
    Kernel *const builds[] = {clang_all[kernel], ours_all[kernel]};
    double best[2], slowest = 0;
    for (int side = 0; side < 2; side++) {
      for (int i = 0; i < 2; i++) {
        memcpy(expected + i * bytes, array[i], bytes);
        memcpy(array[i], before, bytes);
      }
      builds[side](n, m, k, step, array[0], array[1], array[2], array[3], w);
    }
    int same = !memcmp(expected, array[0], bytes) && !memcmp(expected + bytes, array[1], bytes);
    for (long calls = 1, turn = 0; turn < turns;) {
      for (int side = 0; side < 2; side++) {
        double start = now();
        for (long call = 0; call < calls; call++) builds[side](n, m, k, step, array[0], array[1], array[2], array[3], w);
        double took = now() - start;
        if (took > slowest) slowest = took;
        if (turn == 0 || took / calls < best[side]) best[side] = took / calls;
      }
      if (turn == 0 && slowest < SHORTEST_TURN_NS) calls *= 4;
      else turn++;
    }
    printf("%.2f %.2f %d\n", best[0], best[1], same);
    for (int i = 0; i < ARRAYS; i++) free(block[i]);
    free(before), free(expected), free(w);
  }
}
