// What a browser lacks, but a program may name and never call. A call ends the
// run.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

namespace {

[[noreturn]] void lack(const char* what) {
  constexpr int cannot_go_on = 87;
  std::fflush(stdout);
  std::fprintf(stderr,
               "warpsim: the playground's toolchain lacks %s. Build this "
               "program with nvcc, as \"./book run FILE.cu\" does.\n",
               what);
  std::_Exit(cannot_go_on);
}

}  // namespace

extern "C" {

// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wrap_pthread_create(void*, const void*, void* (*)(void*), void*) {
  lack("host threads");
}

// With this flag it only asks whether a library is loaded, and none is.
void* dlopen(const char*, int flags) {
  if ((flags & RTLD_NOLOAD) == 0) lack("dlopen");
  return nullptr;
}

}  // extern "C"
