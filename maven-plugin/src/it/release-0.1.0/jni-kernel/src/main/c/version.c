// A second source, which does not include matrices.h and so is not rebuilt when that changes.
int matrices_version(void) { return 1; }
