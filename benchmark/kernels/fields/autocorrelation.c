// Audio: one ordered sum for each lag.
#include "corpus.h"

KERNEL void autocorrelation(int n, int lags, float *out, const float *signal) {
  for (int lag = 0; lag < lags; lag++) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += signal[i] * signal[i + lag];
    out[lag] = sum;
  }
}

const int measured_n = 4000;
static float *out, *signal;
void setup(int n) { out = new_f32(200), signal = new_f32(n + 200); }
void run(int n) { autocorrelation(n, 200, out, signal); }
