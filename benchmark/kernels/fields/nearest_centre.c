// Statistics: the assignment step of k-means.
#include "corpus.h"

KERNEL void nearest_centre(int points, int centres, int dims, const float *point, const float *centre, int32_t *label) {
  for (int p = 0; p < points; p++) {
    float best = 1e30f;
    int at = 0;
    for (int c = 0; c < centres; c++) {
      float distance = 0;
      for (int d = 0; d < dims; d++) {
        float gap = point[p * dims + d] - centre[c * dims + d];
        distance += gap * gap;
      }
      if (distance < best) best = distance, at = c;
    }
    label[p] = at;
  }
}

const int measured_n = 3000;
static float *point, *centre;
static int32_t *label;
void setup(int n) { point = new_f32(32L * n), centre = new_f32(32 * 24), label = new_i32(n); }
void run(int n) { nearest_centre(n, 24, 32, point, centre, label); }
