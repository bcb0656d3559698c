// A case is a small program, chosen by name. FAULT(name, "title") has exactly
// one fault, to be reported with those words in its title and at just the lines
// marked `// fault: name`; with `mended` it has none. CLEAN(name) has none.
// After a |, the words are looked for in the mend. NOTE is for a note, and a
// case whose name starts with nan_ runs with --check-nan.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

struct Case {
  const char* name;
  const char* title;
  const char* file;
  void (*run)(bool mended);
};

inline std::vector<Case> all_cases;

#define FAULT(name, title)                                               \
  void case_##name(bool);                                                \
  const Case& entry_##name =                                             \
      all_cases.emplace_back(Case{#name, title, __FILE__, case_##name}); \
  void case_##name([[maybe_unused]] bool mended)

#define CLEAN(name) FAULT(name, "")
#define NOTE(name, title) FAULT(name, "note: " title)

template <typename T = int>
T* fresh(int count) {
  T* memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  return memory;
}

template <typename T = int>
T* zeros(int count) {
  T* memory = fresh<T>(count);
  cudaMemset(memory, 0, count * sizeof(T));
  cudaDeviceSynchronize();
  return memory;
}

template <typename T>
std::vector<T> fetch(const T* memory, int count) {
  std::vector<T> host(count);
  cudaMemcpy(host.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost);
  return host;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

// A clean case also shows that it really ran.
inline void expect(bool right) {
  if (!right) std::exit(EXIT_FAILURE);
}

// With no arguments, lists the cases; with NAME [mended], runs one.
int main(int argc, char** argv) {
  for (const Case& one : all_cases) {
    if (argc == 1) {
      std::printf("%s\n%s\n%s\n", one.name, one.title, one.file);
    } else if (std::strcmp(argv[1], one.name) == 0) {
      one.run(argc > 2);
      return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
    }
  }
  return argc == 1 ? 0 : 2;
}
