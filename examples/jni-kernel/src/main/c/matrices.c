#include "matrices.h"

#include <jni.h>

// The example also builds this file without Loopwright and with threads, under other classes, to compare them.
#ifndef CLASS
#define CLASS Optimized
#endif
#define PASTE(class, method) Java_example_Matrices_00024##class##_##method
#define METHOD(class, method) PASTE(class, method)

JNIEXPORT void JNICALL METHOD(CLASS, multiply)(JNIEnv *env, jobject self, jint n, jobject out, jobject left, jobject right) {
  multiply(n, (*env)->GetDirectBufferAddress(env, out), (*env)->GetDirectBufferAddress(env, left),
           (*env)->GetDirectBufferAddress(env, right));
}
