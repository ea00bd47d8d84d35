// Audio: planar channels mixed through a matrix of gains.
#include "corpus.h"

KERNEL void audio_mix_channels(float **out, float *const *in, const float *gains, int outputs, int inputs, int samples) {
  for (int s = 0; s < samples; s++)
    for (int o = 0; o < outputs; o++) {
      float mixed = 0;
      for (int i = 0; i < inputs; i++) mixed += gains[o * inputs + i] * in[i][s];
      out[o][s] = mixed;
    }
}

const int measured_n = 2048;
static float *out[6], *in[16], *gains;
void setup(int n) {
  for (int o = 0; o < 6; o++) out[o] = new_f32(n);
  for (int i = 0; i < 16; i++) in[i] = new_f32(n);
  gains = new_f32(6 * 16);
}
void run(int n) { audio_mix_channels(out, in, gains, 6 - n % 3 % 2, 16 - n % 8, n); }
