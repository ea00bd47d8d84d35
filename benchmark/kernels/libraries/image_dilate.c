// Images: the greatest grey value in a window, which is cut off at the borders.
#include "corpus.h"

typedef struct { int width, height, stride; uint8_t *pixels; } image;

KERNEL void image_dilate(image *dst, const image *src, int radius) {
  for (int y = 0; y < src->height; y++)
    for (int x = 0; x < src->width; x++) {
      uint8_t most = 0;
      for (int v = y - radius; v <= y + radius; v++) {
        if (v < 0 || v >= src->height) continue;
        for (int u = x - radius; u <= x + radius; u++) {
          if (u < 0 || u >= src->width) continue;
          uint8_t pixel = src->pixels[v * src->stride + u];
          if (pixel > most) most = pixel;
        }
      }
      dst->pixels[y * dst->stride + x] = most;
    }
}

const int measured_n = 482;
static image dst, src;
void setup(int n) { dst = (image){n + 3, n, n + 8, new_u8(n * (n + 8L))}, src = (image){n + 3, n, n + 4, new_u8(n * (n + 4L))}; }
void run(int n) { image_dilate(&dst, &src, n % 4); }
