// Dynamic programming: the best score of each state, step by step.
#include "corpus.h"

KERNEL void viterbi_steps(int steps, int states, float *score, const float *transition) {
  for (int t = 1; t < steps; t++)
    for (int to = 0; to < states; to++) {
      float best = 0;
      for (int from = 0; from < states; from++) {
        float candidate = score[(t - 1) * states + from] + transition[from * states + to];
        if (candidate > best) best = candidate;
      }
      score[t * states + to] = best;
    }
}

const int measured_n = 256;
static float *score, *transition;
void setup(int n) { score = new_f32(50L * n), transition = new_f32((long)n * n); }
void run(int n) { viterbi_steps(50, n, score, transition); }
