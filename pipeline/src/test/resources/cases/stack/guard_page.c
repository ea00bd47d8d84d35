// Scratch that does not fit the stack must run into the guard page, and leave the memory below it alone.
// TARGET: avx2 aarch64
// FORMS: lto
// SIZES: 256
// REMARK: applied CacheTiled "packed"
#include "corpus.h"
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

KERNEL void turn(long n, float *restrict to, const float *restrict from) {
  for (long r = 0; r < n; r++)
    for (long c = 0; c < n; c++) to[r * n + c] = from[c * n + r];
}

enum { BELOW = 512 << 10, STACK = 64 << 10 };
static float to[256 * 256], from[256 * 256];
static char signal_stack[64 << 10];
static volatile long size;
static sigjmp_buf overflowed;
static void work(void) { turn(size, to, from); }
static void on_fault(int signal) { siglongjmp(overflowed, 1); }

void setup(int n) {
  size = n;
  for (int i = 0; i < n * n; i++) from[i] = 1;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_ONSTACK}, 0);
}

void run(int n) {
  long page = sysconf(_SC_PAGESIZE), touched = 0;
  char *memory = mmap(0, BELOW + page + STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory + BELOW, page, PROT_NONE);
  static ucontext_t here, there;
  getcontext(&there);
  there.uc_stack = (stack_t){.ss_sp = memory + BELOW + page, .ss_size = STACK}, there.uc_link = &here;
  makecontext(&there, work, 0);
  if (!sigsetjmp(overflowed, 1)) swapcontext(&here, &there);
  for (long i = 0; i < BELOW; i++) touched += memory[i] != 0;
  keep(touched);
}
