// Needs no header, so it compiles for any triple. Windows gives it funclets, the others landing pads.
extern "C" int printf(const char *, ...);

struct Timer {
  int &ticks;
  ~Timer() { ticks++; }
};

[[gnu::noinline]] void validate(float value) {
  if (value < 0) throw 1;
}

template <typename T> [[gnu::noinline]] int scan(T *grid, int n) {
  int ticks = 0;
  for (int round = 0; round < 3; round++) try {
      Timer timer{ticks};
      for (int x = 0; x < n; x++)
        for (int y = 1; y < n; y++) grid[y * n + x] += grid[(y - 1) * n + x] / 4;
      validate(grid[n * n - 1] - 20 * round);
    } catch (int) {
      for (int x = 0; x < n; x++) {
        T sum = 0;
        for (int y = 0; y < n; y++) grid[y * n + x] = sum += grid[y * n + x] / 8;
      }
    }
  return ticks;
}

[[gnu::noinline]] void multiply(long n, double *out, const double *left, const double *right) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++) {
      double sum = 0;
      for (long k = 0; k < n; k++) sum += left[i * n + k] * right[k * n + j];
      out[i * n + j] = sum;
    }
}

static float floats[37 * 37];
static long double wide[37 * 37];
static double left[37 * 37], out[37 * 37];

int main() {
  for (int i = 0; i < 37 * 37; i++) wide[i] = floats[i] = left[i] = i % 13;
  int ticks = scan(floats, 37) + scan(wide, 37);
  multiply(37, out, left, left);
  for (int i = 0; i < 37 * 37; i += 11) printf("%d %a %a %a\n", ticks, floats[i], double(wide[i]), out[i]);
}
