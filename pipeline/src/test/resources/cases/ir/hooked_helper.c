// A helper that reports each entry to a profiler must stay a call.
// TARGET: avx2
// FORMS: raw
// FLAGS: -finstrument-functions
// RUN: no
// REMARK: missed SideEffect "twice" in @doubled
static float twice(float x) { return x + x; }
void doubled(int n, float *a) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++) a[y * n + x] = twice(a[y * n + x]);
}
