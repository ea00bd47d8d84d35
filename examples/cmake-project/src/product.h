#pragma once

#ifdef __cplusplus
extern "C"
#endif
void multiply(int n, float *out, const float *left, const float *right);
