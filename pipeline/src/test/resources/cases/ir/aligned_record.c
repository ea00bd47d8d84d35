// Only the first field of each record is aligned to 16, so no access to another field may claim that.
// TARGET: avx2
// FORMS: lto
// PASSES: vplan
// IGNORE-COST
// RUN: no
// IR: masked.gather
// IR-NOT: {{masked.gather.*i32 16,}}
typedef struct __attribute__((aligned(16))) { float x, y, z, w; } Point;

void weigh(long n, long terms, float *restrict out, const Point *restrict p, const float *restrict c) {
  for (long i = 0; i < n; i++) {
    float x = p[i].x, y = p[i].y, z = p[i].z, w = p[i].w, sum = 0;
    for (long k = 0; k < terms; k++) sum = sum * c[k] + (x - c[k]) * (y + c[k]) / (z * c[k] + w);
    out[i] = sum;
  }
}
