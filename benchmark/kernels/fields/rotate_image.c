// Images: a quarter turn, with the sizes in a struct.
#include "corpus.h"

struct image { int width, height; float *pixels; };

KERNEL void rotate_image(struct image *to, const struct image *from) {
  for (int y = 0; y < from->height; y++)
    for (int x = 0; x < from->width; x++)
      to->pixels[x * to->width + (from->height - 1 - y)] = from->pixels[y * from->width + x];
}

const int measured_n = 1500;
static struct image to, from;
void setup(int n) { to = (struct image){n, n + 1, new_f32(n * (n + 1L))}, from = (struct image){n + 1, n, new_f32(n * (n + 1L))}; }
void run(int n) { rotate_image(&to, &from); }
