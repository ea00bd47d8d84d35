// Learning: a convolution layer with padding, an optional bias and a rectifier.
#include "corpus.h"

KERNEL void learning_padded_layer(float *out, const float *in, const float *weights, const float *bias, int filters,
                                  int channels, int h, int w, int size, int pad) {
  for (int f = 0; f < filters; f++)
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++) {
        float sum = bias ? bias[f] : 0;
        for (int c = 0; c < channels; c++)
          for (int ky = 0; ky < size; ky++)
            for (int kx = 0; kx < size; kx++) {
              int iy = y + ky - pad, ix = x + kx - pad;
              if (iy >= 0 && iy < h && ix >= 0 && ix < w)
                sum += in[(c * h + iy) * w + ix] * weights[((f * channels + c) * size + ky) * size + kx];
            }
        out[(f * h + y) * w + x] = sum > 0 ? sum : 0;
      }
}

const int measured_n = 56;
static float *out, *in, *weights, *bias;
static int filters, channels, size;
void setup(int n) {
  filters = n / 4 % 16 + 1, channels = n / 7 % 16 + 1, size = 3 + n % 2 * 2;
  out = new_f32((long)filters * n * n), in = new_f32((long)channels * n * n);
  weights = new_f32(filters * channels * size * size), bias = new_f32(filters);
}
void run(int n) { learning_padded_layer(out, in, weights, n % 3 ? bias : 0, filters, channels, n, n, size, size / 2); }
