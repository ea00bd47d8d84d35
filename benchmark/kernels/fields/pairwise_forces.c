// Physics: the softened pull of all bodies on each.
#include "corpus.h"

struct body { float x, y, mass; };

KERNEL void pairwise_forces(int n, const struct body *body, float *ax, float *ay) {
  for (int i = 0; i < n; i++) {
    float fx = 0, fy = 0;
    for (int j = 0; j < n; j++) {
      float dx = body[j].x - body[i].x, dy = body[j].y - body[i].y;
      float pull = body[j].mass / (dx * dx + dy * dy + 0.01f);
      fx += dx * pull, fy += dy * pull;
    }
    ax[i] = fx, ay[i] = fy;
  }
}

const int measured_n = 1000;
static float *body, *ax, *ay;
void setup(int n) { body = new_f32(3L * n), ax = new_f32(n), ay = new_f32(n); }
void run(int n) { pairwise_forces(n, (struct body *)body, ax, ay); }
