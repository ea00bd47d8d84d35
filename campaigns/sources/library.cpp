// Much of the standard library, with exceptions, virtual calls, atomics and coroutines.
#include <algorithm>
#include <atomic>
#include <coroutine>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

struct Generator {
  struct promise_type {
    float value;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(float next) { return value = next, std::suspend_always{}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<promise_type> handle;
  ~Generator() { handle.destroy(); }
};

Generator smoothed(float *grid, int n, int steps) {
  for (int step = 0; step < steps; step++) {
    for (int x = 0; x < n; x++) {
      float carried = step;
      for (int y = 0; y < n; y++) grid[y * n + x] = carried = 0.5f * carried + grid[y * n + x];
    }
    co_yield grid[n * n - 1];
  }
}

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};
struct Square : Shape {
  double side = 1.5;
  double area() const override { return side * side; }
};

thread_local int calls;

int main() {
  std::mt19937 random(1);
  std::vector<float> grid(40 * 40);
  std::generate(grid.begin(), grid.end(), [&] { return random() % 100 / 8.f; });
  Generator steps = smoothed(grid.data(), 40, 3);
  while (steps.handle.resume(), !steps.handle.done()) std::cout << std::hexfloat << steps.handle.promise().value << '\n';
  std::stable_sort(grid.begin(), grid.end(), std::greater<>());
  std::map<std::string, std::variant<int, double>> table;
  std::unordered_map<int, std::unique_ptr<Shape>> shapes;
  std::atomic<long> total = 0;
  for (int i = 0; i < 50; i++)
    try {
      for (int j = 0; j < i; j++) total += j, calls++;
      shapes[i % 7] = std::make_unique<Square>();
      std::ostringstream name;
      name << "größe " << i % 9;
      table[name.str()] = shapes.at(i % 8)->area() * grid[i];
    } catch (const std::exception &) {
      table["failed"] = i;
    }
  for (auto &[name, value] : table) std::visit([&](auto number) { std::cout << number << '\n'; }, value);
  std::cout << total << ' ' << calls << '\n';
}
