// A load of whole records would take along a field that another thread may be writing.
// TARGET: riscv
// FORMS: raw
// FLAGS: -fsanitize=thread -march=rv64gcv_zvl512b -mtune=sifive-x280
// RUN: no
// IR-NOT: in @watched deinterleave
// IR: in @unwatched deinterleave
#define ENDS { for (int i = 0; i < n; i++) out[i] = in[3 * i] + in[3 * i + 2]; }
void watched(int n, int *restrict out, const int *in) ENDS
__attribute__((no_sanitize("thread"))) void unwatched(int n, int *restrict out, const int *in) ENDS
