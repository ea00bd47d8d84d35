// target: riscv
#ifndef FIXED
#define RESTRICT
#else
#define RESTRICT restrict
#endif
void f(int n, float *RESTRICT out, const float *RESTRICT table, const int *RESTRICT index) {
  for (int i = 0; i < n; i++) out[i] = table[index[i]] * 2;
}
