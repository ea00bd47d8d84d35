// src/main/llvm/recurrence.ll is made from this file:
//   clang-22 --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -flto=thin -gline-tables-only -fdebug-compilation-dir=. \
//     -S -emit-llvm recurrence.c -o src/main/llvm/recurrence.ll
enum { SIDE = 256 };
float gain[SIDE], step[SIDE], rate[SIDE], level[SIDE][SIDE], input[SIDE][SIDE];

void column_recurrence(int rounds) {
  for (int round = 0; round < rounds; round++)
    for (int col = 0; col < SIDE; col++) {
      gain[col] += step[col] * rate[col];
      for (int row = 1; row < SIDE; row++)
        level[row][col] = level[row - 1][col] + input[row][col] * gain[col];
    }
}
