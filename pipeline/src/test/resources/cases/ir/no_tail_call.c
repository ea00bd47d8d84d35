// A changed function must keep the marker notail, or LLVM turns the call into a jump.
// TARGET: avx2
// FORMS: lto
// RUN: no
// REMARK: applied Interchanged
// IR: notail call void @done
__attribute__((not_tail_called)) void done(void);

void bump(long n, float *restrict a) {
  for (long x = 0; x < n; x++)
    for (long y = 0; y < n; y++) a[y * n + x] += 1;
  done();
}
