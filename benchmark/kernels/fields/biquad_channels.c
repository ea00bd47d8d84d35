// Audio: a second-order filter for each of many interleaved channels.
#include "corpus.h"

KERNEL void biquad_channels(int channels, int frames, float *samples, const float *gain) {
  for (int c = 0; c < channels; c++) {
    float z1 = 0, z2 = 0;
    for (int f = 0; f < frames; f++) {
      float in = samples[f * channels + c], out = gain[c] * in + z1;
      z1 = 0.3f * in - 0.4f * out + z2;
      z2 = 0.1f * in - 0.2f * out;
      samples[f * channels + c] = out;
    }
  }
}

const int measured_n = 4000;
static float *samples, *gain;
void setup(int n) { samples = new_f32(32L * n), gain = new_f32(32); }
void run(int n) { biquad_channels(32, n, samples, gain); }
