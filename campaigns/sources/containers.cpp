// Ordinary C++ nests: templates, std::vector, classes, iterators and checked accesses.
#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <vector>

#define KERNEL __attribute__((noinline))

template <typename T> class Matrix {
public:
  Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), cells_(rows * columns) {
    for (std::size_t i = 0; i < cells_.size(); i++) cells_[i] = T(i * 2654435761u % 1000) / T(7);
  }
  T &operator()(std::size_t row, std::size_t column) { return cells_[row * columns_ + column]; }
  const T &operator()(std::size_t row, std::size_t column) const { return cells_[row * columns_ + column]; }
  T &at(std::size_t row, std::size_t column) { return cells_.at(row * columns_ + column); }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  const std::vector<T> &cells() const { return cells_; }

private:
  std::size_t rows_, columns_;
  std::vector<T> cells_;
};

template <typename T> KERNEL void multiply(Matrix<T> &out, const Matrix<T> &left, const Matrix<T> &right) {
  for (std::size_t i = 0; i < left.rows(); i++)
    for (std::size_t j = 0; j < right.columns(); j++) {
      T sum{};
      for (std::size_t k = 0; k < left.columns(); k++) sum += left(i, k) * right(k, j);
      out(i, j) = sum;
    }
}

template <typename T> KERNEL void transpose(Matrix<T> &out, const Matrix<T> &in) {
  for (std::size_t i = 0; i < in.rows(); i++)
    for (std::size_t j = 0; j < in.columns(); j++) out(j, i) = in(i, j);
}

KERNEL void checked_scan(Matrix<float> &image) {
  for (std::size_t x = 0; x < image.columns(); x++)
    for (std::size_t y = 1; y < image.rows(); y++) image.at(y, x) += 0.5f * image.at(y - 1, x);
}

KERNEL std::vector<double> column_means(const Matrix<double> &table) {
  std::vector<double> means(table.columns());
  for (std::size_t column = 0; column < means.size(); column++) {
    for (std::size_t row = 0; row < table.rows(); row++) means[column] += table(row, column);
    means[column] /= table.rows();
  }
  return means;
}

KERNEL void filter(std::vector<float> &out, const std::vector<float> &in, const std::vector<float> &taps) {
  for (std::size_t i = 0; i + taps.size() <= in.size(); i++)
    out[i] = std::inner_product(taps.begin(), taps.end(), in.begin() + i, 0.0f);
}

KERNEL void brighten(std::vector<std::array<std::uint8_t, 3>> &pixels, int amount) {
  for (auto &pixel : pixels)
    for (auto &channel : pixel) channel = std::min(255, channel + amount);
}

KERNEL void jagged_sums(std::vector<float> &sums, const std::vector<std::vector<float>> &rows) {
  for (std::size_t column = 0; column < sums.size(); column++)
    for (const auto &row : rows) sums[column] += row[column];
}

KERNEL void grid_relax(std::vector<double> &next, const std::vector<double> &grid, int n) {
  for (int x = 1; x < n - 1; x++)
    for (int y = 1; y < n - 1; y++)
      next[y * n + x] = 0.25 * (grid[y * n + x - 1] + grid[y * n + x + 1] + grid[(y - 1) * n + x] + grid[(y + 1) * n + x]);
}

KERNEL void outer_product(std::vector<std::complex<float>> &out, const std::vector<std::complex<float>> &in) {
  for (std::size_t j = 0; j < in.size(); j++)
    for (std::size_t i = 0; i < in.size(); i++) out[i * in.size() + j] = in[i] + std::conj(in[j]);
}

template <typename T> void print(const std::vector<T> &values) {
  std::uint64_t digest = 0;
  const auto *bytes = reinterpret_cast<const unsigned char *>(values.data());
  for (std::size_t i = 0; i < values.size() * sizeof(T); i++) digest = digest * 1099511628211u + bytes[i];
  std::printf("%016llx\n", static_cast<unsigned long long>(digest));
}

int main() {
  for (std::size_t n : {1, 2, 7, 33, 70}) {
    Matrix<float> a(n, n + 1), b(n + 1, n + 2), c(n, n + 2), turned(n + 1, n);
    Matrix<int> d(n, n), e(n, n);
    Matrix<double> table(n, n);
    multiply(c, a, b), multiply(d, e, e), transpose(turned, a), checked_scan(a);
    print(c.cells()), print(d.cells()), print(turned.cells()), print(a.cells()), print(column_means(table));
    std::vector<float> out(b.cells().size()), sums(n);
    filter(out, b.cells(), std::vector<float>(n, 0.3f)), jagged_sums(sums, std::vector(n, a.cells()));
    std::vector<std::array<std::uint8_t, 3>> pixels(n * n, {1, 128, 250});
    std::vector<double> next(n * n);
    std::vector<std::complex<float>> products(n * n);
    brighten(pixels, n), grid_relax(next, table.cells(), n), outer_product(products, std::vector(n, std::complex(1.f, 2.f)));
    print(out), print(sums), print(pixels), print(next), print(products);
    // Throws half-way, and what was written until then must be the same.
    const_cast<std::vector<float> &>(b.cells()).resize(n * n);
    try {
      checked_scan(b);
    } catch (const std::out_of_range &) {
      std::puts("thrown");
    }
    print(b.cells());
  }
}
