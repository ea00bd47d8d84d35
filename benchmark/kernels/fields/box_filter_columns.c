// Images: a running sum slides down each column.
#include "corpus.h"

KERNEL void box_filter_columns(int width, int height, int radius, uint8_t *out, const uint8_t *in) {
  for (int x = 0; x < width; x++) {
    int sum = 0;
    for (int y = 0; y < radius; y++) sum += in[y * width + x];
    for (int y = radius; y < height; y++) {
      sum += in[y * width + x] - in[(y - radius) * width + x];
      out[y * width + x] = sum >> 2;
    }
  }
}

const int measured_n = 1000;
static uint8_t *out, *in;
void setup(int n) { out = new_u8(n * (n + 4L)), in = new_u8(n * (n + 4L)); }
void run(int n) { box_filter_columns(n, n + 4, 4, out, in); }
