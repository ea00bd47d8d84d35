// Geometry: the length of each edge of a closed polygon.
extern "C" {
#include "corpus.h"
}
#include <cmath>
#include <vector>

struct Point { float x, y; };

KERNEL void geometry_outline(const std::vector<Point> &corners, float *lengths) {
  const std::size_t count = corners.size();
  for (std::size_t i = 0; i < count; i++) {
    const Point &from = corners[i], &to = corners[(i + 1) % count];
    const float dx = to.x - from.x, dy = to.y - from.y;
    lengths[i] = std::sqrt(dx * dx + dy * dy);
  }
}

extern "C" const int measured_n = 5000;
static std::vector<Point> corners;
static float *lengths;
void setup(int n) {
  const float *values = new_f32(2L * n);
  corners.clear();
  for (int i = 0; i < n; i++) corners.push_back({values[2 * i], values[2 * i + 1]});
  lengths = new_f32(n);
}
void run(int) { geometry_outline(corners, lengths); }
