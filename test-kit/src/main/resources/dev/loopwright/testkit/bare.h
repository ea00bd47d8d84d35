// What the driver needs of a C library and of the compiler's runtime, for riscv32, where Debian has neither.
#include <stddef.h>
#include <stdarg.h>

#define PRIx64 "llx"
#define PRIu64 "llu"
#define MAP_FAILED ((void *)-1)
enum { PROT_NONE, PROT_READ, PROT_WRITE, MAP_PRIVATE = 2, MAP_ANONYMOUS = 32, _SC_PAGESIZE, stdout = 1, stderr };
enum { WRITE = 64, EXIT = 93, MUNMAP = 215, MMAP = 222, MPROTECT = 226 };

static long call_system(long number, long first, long second, long third, long fourth) {
  register long a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  register long a3 __asm__("a3") = fourth, a4 __asm__("a4") = -1, a5 __asm__("a5") = 0, a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a7) : "memory");
  return a0;
}

#define mmap(at, bytes, rights, flags, file, offset) (void *)call_system(MMAP, 0, bytes, rights, flags)
#define mprotect(at, bytes, rights) call_system(MPROTECT, (long)(at), bytes, rights, 0)
#define munmap(at, bytes) call_system(MUNMAP, (long)(at), bytes, 0, 0)
#define exit(status) call_system(EXIT, status, 0, 0, 0)
#define sysconf(name) 4096
#define malloc(bytes) mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
#define free(at) munmap(at, 4096)
#define printf(...) fprintf(stdout, __VA_ARGS__)
#define perror(text) fprintf(stderr, text)
#define abort() exit(134)

void *memset(void *to, int value, size_t bytes) {
  while (bytes-- > 0) ((volatile char *)to)[bytes] = value;
  return to;
}

void *memmove(void *to, const void *from, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) {
    size_t at = to < from ? i : bytes - 1 - i;
    ((volatile char *)to)[at] = ((const char *)from)[at];
  }
  return to;
}

void *memcpy(void *to, const void *from, size_t bytes) { return memmove(to, from, bytes); }

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
  uint64_t quotient = 0, rest = 0;
  for (int step = 0; step < 64; step++, dividend <<= 1) {
    rest = rest << 1 | dividend >> 63, quotient <<= 1;
    if (rest >= divisor) rest -= divisor, quotient++;
  }
  return quotient;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) { return dividend - __udivdi3(dividend, divisor) * divisor; }
double __floatundidf(uint64_t value) { return (uint32_t)(value >> 32) * 0x1p32 + (uint32_t)value; }
float __floatundisf(uint64_t value) { return __floatundidf(value); }

static int atoi(const char *text) {
  int value = 0;
  while (*text) value = 10 * value + *text++ - '0';
  return value;
}

// Knows %d, %llu and %016llx.
static void fprintf(int file, const char *format, ...) {
  va_list values;
  va_start(values, format);
  for (; *format; format++) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    if (*format == '%') {
      while (*format != 'd' && *format != 'u' && *format != 'x') format++;
      uint64_t value = *format == 'd' ? va_arg(values, unsigned) : va_arg(values, uint64_t);
      unsigned base = *format == 'x' ? 16 : 10;
      do *--first = "0123456789abcdef"[value % base];
      while ((value /= base) || (base == 16 && end - first < 16));
    } else {
      *--first = *format;
    }
    call_system(WRITE, file, (long)first, end - first, 0);
  }
  va_end(values);
}

__asm__(".globl _start\n_start: lw a0, 0(sp)\n addi a1, sp, 4\n call main\n li a7, 93\n ecall");
