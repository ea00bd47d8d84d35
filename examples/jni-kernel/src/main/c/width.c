// A second source, which does not include matrices.h and so is not rebuilt when that changes.
#include <jni.h>

JNIEXPORT jint JNICALL Java_example_Matrices_00024Optimized_vectorBits(JNIEnv *env, jobject self) {
#if defined(__AVX512F__)
  return 512;
#elif defined(__AVX2__)
  return 256;
#else
  return 128;
#endif
}
