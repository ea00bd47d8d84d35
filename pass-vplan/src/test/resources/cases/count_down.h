#define DOWN for (int i = n - 1; i >= 0; i--)

KERNEL void scale(int n, float *restrict out, const float *a) { DOWN out[i] = a[i] * 3 + 1; }
KERNEL void masked(int n, int32_t *restrict out, const int16_t *a, const uint8_t *on) { DOWN if (on[i] > 99) out[i] += a[i]; }
KERNEL void fill(int n, int32_t *restrict index, float *restrict same, float value) { DOWN index[i] = i, same[i] = value; }
KERNEL void mirror(int n, uint8_t *restrict out, const uint8_t *a) { DOWN out[n - 1 - i] = a[i]; }

KERNEL int32_t sum(int n, const int32_t *a) {
  int32_t total = 0;
  DOWN total += a[i];
  return total;
}

void setup(int n) {}
void run(int n) {
  scale(n, new_f32(n), new_f32(n));
  masked(n, new_i32(n), new_i16(n), new_u8(n));
  fill(n, new_i32(n), new_f32(n), 2.5f);
  mirror(n, new_u8(n), new_u8(n));
  keep(sum(n, new_i32(n)));
}
