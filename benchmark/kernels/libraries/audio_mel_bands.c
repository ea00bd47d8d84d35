// Audio: a mel filter bank over each frame's power spectrum, and the logarithm of each band.
#include "corpus.h"
#include <math.h>

typedef struct { int bins, bands; float floor; float *weights; } mel_bank;

KERNEL void audio_mel_bands(const mel_bank *bank, const float *power, int frames, float *out) {
  for (int t = 0; t < frames; t++)
    for (int band = 0; band < bank->bands; band++) {
      const float *filter = bank->weights + band * bank->bins;
      float energy = 0;
      for (int k = 0; k < bank->bins; k++) energy += filter[k] * power[t * bank->bins + k];
      *out++ = log10f(energy + bank->floor);
    }
}

const int measured_n = 400;
static mel_bank bank;
static float *power, *out;
void setup(int n) {
  bank = (mel_bank){n / 2 + 1, n / 5 + 1, 1e-10f, new_f32((n / 2 + 1L) * (n / 5 + 1))};
  power = new_f32((long)n * bank.bins), out = new_f32((long)n * bank.bands);
}
void run(int n) { audio_mel_bands(&bank, power, n, out); }
