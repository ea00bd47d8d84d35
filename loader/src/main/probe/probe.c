// The questions that Java cannot put to the processor itself. It needs no C library and no JNI header.

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

#if defined(__x86_64__)

EXPORT int Java_dev_loopwright_loader_Probe_cpuid(void *env, void *owner, int leaf, int subleaf, int word) {
  int words[4];
  __asm__("cpuid" : "=a"(words[0]), "=b"(words[1]), "=c"(words[2]), "=d"(words[3]) : "a"(leaf), "c"(subleaf));
  return words[word];
}

EXPORT int Java_dev_loopwright_loader_Probe_savedRegisters(void *env, void *owner) {
  int low;
  __asm__("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}

#elif defined(__riscv)

EXPORT long Java_dev_loopwright_loader_Probe_extensions(void *env, void *owner) {
  enum { HWPROBE = 258, EXTENSIONS = 4 };
  long pair[2] = {EXTENSIONS, 0};
  register long result __asm__("a0") = (long)pair, pairs __asm__("a1") = 1, call __asm__("a7") = HWPROBE;
  // With no set of processors, the answer holds for all of them.
  register long set_size __asm__("a2") = 0, set __asm__("a3") = 0, flags __asm__("a4") = 0;
  __asm__ volatile("ecall" : "+r"(result) : "r"(pairs), "r"(set_size), "r"(set), "r"(flags), "r"(call) : "memory");
  return result == 0 ? pair[1] : 0;
}

// A core with a draft of the vector extension does not know these policy bits, and grants no element.
EXPORT int Java_dev_loopwright_loader_Probe_vectorBits(void *env, void *owner) {
  long bytes;
  __asm__ volatile(".option push\n.option arch, +v\nvsetvli %0, zero, e8, m1, ta, ma\n.option pop" : "=r"(bytes));
  return bytes * 8;
}

#endif
