// Learning: one step of the Adam optimizer, whose state lives in an object.
extern "C" {
#include "corpus.h"
}
#include <cmath>
#include <vector>

struct Adam {
  float rate = 0.001f, beta1 = 0.9f, beta2 = 0.999f;
  std::vector<float> mean, variance;

  KERNEL void step(float *weights, const float *gradient) {
    for (std::size_t i = 0; i < mean.size(); i++) {
      mean[i] = beta1 * mean[i] + (1 - beta1) * gradient[i];
      variance[i] = beta2 * variance[i] + (1 - beta2) * gradient[i] * gradient[i];
      weights[i] -= rate * mean[i] / (std::sqrt(variance[i]) + 1e-8f);
    }
  }
};

extern "C" const int measured_n = 20000;
static Adam adam;
static float *weights, *gradient;
void setup(int n) { weights = new_f32(n), gradient = new_f32(n); }
void run(int n) { adam.mean.assign(n, 0), adam.variance.assign(n, 0), adam.step(weights, gradient); }
