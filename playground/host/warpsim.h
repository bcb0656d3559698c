// What the code that is linked into every program calls, besides CUDA.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

struct Bounds {
  std::uintptr_t begin, size;
};
// The addresses of which warpsim wants to hear just now.
extern Bounds warpsim_watched;

void warpsim_before_main(void (*flush)(), Bounds* watched);
void warpsim_touch(const void* address, std::size_t size, bool writes);
[[noreturn]] void warpsim_crash(int signal, const char* why);
void page_main_returned(int status);

}  // extern "C"
