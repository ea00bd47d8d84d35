// The interface between a test program and the driver that runs it.
#ifndef LOOPWRIGHT_CORPUS_H
#define LOOPWRIGHT_CORPUS_H
#include <stdint.h>

// The program defines both. For each size, the driver calls setup and then run.
void setup(int n);
void run(int n);

// Seeded buffers that touch an unmapped page at one end, and whose final contents are compared.
// Floats lie in [0.5, 1.5), signed integers in [-1000, 1000], and bytes take any value.
float *new_f32(long count);
double *new_f64(long count);
uint8_t *new_u8(long count);
int16_t *new_i16(long count);
int32_t *new_i32(long count);
int64_t *new_i64(long count);

// Seed and compare memory that the program already has.
void use_f32(float *first, long count);
void use_f64(double *first, long count);
void use_i32(int32_t *first, long count);

// Compare a scalar too. Calls are compared in order.
void keep(int64_t value);
void keep_f64(double value);

#ifndef KERNEL
#define KERNEL __attribute__((noinline))
#endif
#endif
