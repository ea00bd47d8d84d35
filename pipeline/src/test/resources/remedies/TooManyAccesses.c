// target: riscv
#define FOUR(s, k) s(4 * (k)) s(4 * (k) + 1) s(4 * (k) + 2) s(4 * (k) + 3)
#define SIXTEEN(s, k) FOUR(s, 4 * (k)) FOUR(s, 4 * (k) + 1) FOUR(s, 4 * (k) + 2) FOUR(s, 4 * (k) + 3)
#define PART(s, k) SIXTEEN(s, 3 * (k)) SIXTEEN(s, 3 * (k) + 1) SIXTEEN(s, 3 * (k) + 2)
#define LOOP for (int i = 0; i < n; i++)
#define STEP(k) a[(k) * (k) * (k)][i] = x;
void f(int n, int (*a)[999], int x) {
#ifndef FIXED
  LOOP { PART(STEP, 0) PART(STEP, 1) PART(STEP, 2) PART(STEP, 3) PART(STEP, 4) }
#else
  LOOP { PART(STEP, 0) }
  LOOP { PART(STEP, 1) }
  LOOP { PART(STEP, 2) }
  LOOP { PART(STEP, 3) }
  LOOP { PART(STEP, 4) }
#endif
}
