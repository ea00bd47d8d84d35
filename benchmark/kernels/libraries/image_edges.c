// Images: the length of the gradient, with the border pixels repeated.
#include "corpus.h"
#include <math.h>

static inline float pixel(const float *image, int w, int h, int x, int y) {
  if (x < 0) x = 0;
  if (x >= w) x = w - 1;
  if (y < 0) y = 0;
  if (y >= h) y = h - 1;
  return image[y * w + x];
}

KERNEL void image_edges(float *edges, const float *image, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      float across = pixel(image, w, h, x + 1, y) - pixel(image, w, h, x - 1, y);
      float down = pixel(image, w, h, x, y + 1) - pixel(image, w, h, x, y - 1);
      edges[y * w + x] = sqrtf(across * across + down * down);
    }
}

const int measured_n = 300;
static float *edges, *image;
void setup(int n) { edges = new_f32(n * (n + 7L)), image = new_f32(n * (n + 7L)); }
void run(int n) { image_edges(edges, image, n + 7, n); }
