// Sharpens an image in three stages, with the blurred ones in memory of their own.
#include <stdlib.h>

#include "corpus.h"

KERNEL void fuse_unsharp_mask(int h, int w, const float *in, float *out, float amount) {
  float *across = malloc(sizeof(float) * h * w), *blurred = malloc(sizeof(float) * h * w);
  if (across && blurred) {
    for (int y = 0; y < h; y++)
      for (int x = 1; x < w - 1; x++) across[y * w + x] = in[y * w + x - 1] + 2 * in[y * w + x] + in[y * w + x + 1];
    for (int y = 1; y < h - 1; y++)
      for (int x = 1; x < w - 1; x++)
        blurred[y * w + x] = (across[(y - 1) * w + x] + 2 * across[y * w + x] + across[(y + 1) * w + x]) * 0.0625f;
    for (int y = 1; y < h - 1; y++)
      for (int x = 1; x < w - 1; x++) out[y * w + x] = in[y * w + x] + amount * (in[y * w + x] - blurred[y * w + x]);
  }
  free(across), free(blurred);
}

const int measured_n = 2000;
static float *in, *out;
void setup(int n) { in = new_f32(n * (n + 5)), out = new_f32(n * (n + 5)); }
void run(int n) { fuse_unsharp_mask(n, n + 5, in, out, 1.5f); }
