// Geometry: for each point of one cloud, the distance to the nearest point of another.
#include "corpus.h"
#include <float.h>
#include <math.h>

KERNEL void geometry_nearest(float *distance, const float (*from)[3], int points, const float (*to)[3], int targets) {
  for (int i = 0; i < points; i++) {
    float nearest = FLT_MAX;
    for (int j = 0; j < targets; j++) {
      float delta[3], squares = 0;
      for (int axis = 0; axis < 3; axis++) delta[axis] = from[i][axis] - to[j][axis];
      for (int axis = 0; axis < 3; axis++) squares += delta[axis] * delta[axis];
      float length = sqrtf(squares);
      if (length < nearest) nearest = length;
    }
    distance[i] = nearest;
  }
}

const int measured_n = 700;
static float *distance, *from, *to;
void setup(int n) { distance = new_f32(n), from = new_f32(3L * n), to = new_f32(3 * (n + 9L)); }
void run(int n) { geometry_nearest(distance, (void *)from, n, (void *)to, n + 9); }
