#include "emit/reserved.h"

#include <string.h>

// Each name stands between two spaces.
static const char words[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t char32_t "
    "char8_t class co_await co_return co_yield compl complex concept const const_cast consteval constexpr "
    "constinit continue decltype default defined delete do double dynamic_cast else enum errno explicit "
    "export extern false far float for friend goto i386 if imaginary inline int int32_t int64_t interface "
    "linux long math_errhandling mips mutable namespace near new noexcept noreturn not not_eq nullptr "
    "offsetof operator or or_eq pascal pixel powerpc private protected ptrdiff_t public register "
    "reinterpret_cast requires restrict return short signed size_t sizeof small sparc static "
    "static_assert static_cast stderr stdin stdout struct sun switch template this thread_local throw "
    "true try typedef typeid typename typeof typeof_unqual uint32_t uint64_t uintptr_t union unix "
    "unsigned using vector virtual void volatile wchar_t while xor xor_eq ";

static const char files[] =
    " aio aliases alloca altivec ar argp argz arm_acle arm_bf16 arm_fp16 arm_neon arm_sve assert aux "
    "byteswap com1 com2 com3 com4 com5 com6 com7 com8 com9 complex con conio corecrt cpio cpuid crypt "
    "ctype direct dirent dlfcn elf endian envz err errno error execinfo fcntl features features_time64 "
    "fenv float fmtmsg fnmatch fpu_control fstab fts ftw getopt glob grp iconv ieee754 ieeefp ifaddrs "
    "inttypes io iso646 langinfo libgen libintl limits link locale lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 "
    "lpt8 lpt9 malloc math memory mm_malloc mntent monetary mqueue ndbm netdb newlib nl_types nul obstack "
    "paths poll printf prn process pthread pty pwd reent regex resolv sal sched search semaphore setjmp "
    "shadow share signal spawn stdalign stdarg stdatomic stdbit stdbool stdc_predef stdckdint stddef "
    "stdint stdint_gcc stdio stdio_ext stdlib stdnoreturn string strings stropts syscall sysexits "
    "syslimits syslog tar tchar termio termios tgmath threads time uchar ucontext ulimit unistd unwind "
    "utime utmp utmpx vadefs values varargs vcruntime wait wasm_simd128 wchar wctype windows wordexp ";

static bool is_listed(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; length > 0 && (at = strstr(at, name)) != NULL; at++)
        if (at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

bool is_reserved_word(const char *stem) {
    return is_listed(words, stem);
}

bool is_reserved_file(const char *stem) {
    const char *intrinsics = strstr(stem, "intrin");
    return is_listed(files, stem) || (intrinsics && strcmp(intrinsics, "intrin") == 0);
}
