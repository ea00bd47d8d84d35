// A blur by a recursive filter of second order, forwards into a work row and backwards out of it, along rows and columns.
#include "corpus.h"

static void filter(float *line, int count, int stride, float *work) {
  float last = 0, before = 0;
  for (int i = 0; i < count; i++) {
    float now = 0.2f * line[i * stride] + 1.1f * last - 0.3f * before;
    work[i] = now, before = last, last = now;
  }
  last = before = 0;
  for (int i = count - 1; i >= 0; i--) {
    float now = 0.2f * work[i] + 1.1f * last - 0.3f * before;
    line[i * stride] = now, before = last, last = now;
  }
}

KERNEL void lines_recursive_blur(int h, int w, int rounds, float *image, float *work) {
  for (int round = 0; round < rounds; round++) {
    for (int y = 0; y < h; y++) filter(image + y * w, w, 1, work);
    for (int x = 0; x < w; x++) filter(image + x, h, w, work);
  }
}

const int measured_n = 700;
static float *image, *work;
void setup(int n) { image = new_f32(n * (n + 11)), work = new_f32(n + 11); }
void run(int n) { lines_recursive_blur(n, n + 11, 3, image, work); }
