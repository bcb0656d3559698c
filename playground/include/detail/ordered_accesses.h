// The accesses behind cuda::atomic, on words of 32 and 64 bits. On the device
// each names its ordering and its scope, as libcu++'s do.
#pragma once

#include <initializer_list>
#include <type_traits>

#include "qualifiers.h"
#include "std_names.h"

namespace cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10,
};

// Numbered as clang's built-in functions expect.
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst,
};

}  // namespace cuda

namespace __cuda_detail {

using cuda::memory_order;
using cuda::thread_scope;

// What an atomic update does. Subtraction is the addition of the negative.
enum class Update { add, min, max, bit_and, bit_or, bit_xor, exchange };

template <class Value>
using WordOf =
    std::conditional_t<sizeof(Value) == 8, unsigned long long, unsigned>;

#if defined(__CUDA_ARCH__)

// The text of an asm statement, joined while compiling.
class Text {
 public:
  template <class... Parts>
  constexpr Text(Parts... parts) {
    for (const char* part : {static_cast<const char*>(parts)...}) {
      while (*part != 0) characters_[size_++] = *part++;
    }
  }
  constexpr const char* data() const { return characters_; }
  constexpr size_t size() const { return size_; }

 private:
  char characters_[64] = {};
  size_t size_ = 0;
};

constexpr const char* name_of(thread_scope scope) {
  if (scope == cuda::thread_scope_system) return ".sys";
  return scope == cuda::thread_scope_device ? ".gpu" : ".cta";
}

template <class Value>
constexpr Text name_of(Update update) {
  constexpr const char* names[] = {".add", ".min", ".max", ".and",
                                   ".or",  ".xor", ".exch"};
  const char* kind = update >= Update::bit_and                          ? ".b"
                     : std::is_floating_point_v<Value>                  ? ".f"
                     : std::is_signed_v<Value> && update != Update::add ? ".s"
                                                                        : ".u";
  return {names[static_cast<int>(update)], kind,
          sizeof(Value) == 8 ? "64" : "32"};
}

template <thread_scope scope>
__ON_BOTH void fence(memory_order order) {
  if (order == cuda::memory_order_seq_cst) {
    asm volatile((Text("fence.sc", name_of(scope), ";")) : : : "memory");
  } else if (order != cuda::memory_order_relaxed) {
    asm volatile((Text("fence.acq_rel", name_of(scope), ";")) : : : "memory");
  }
}

// A sequentially consistent access is a fence and then a weaker access.
// `access` takes the modifiers and the constraint of a word's register.
// clang-format off
#define __WITH_WORD(access, ordering)                                        \
  if constexpr (sizeof(Word) == 8) {                                         \
    access((Text(ordering, name_of(scope)).data()), "64", "l");              \
  } else {                                                                   \
    access((Text(ordering, name_of(scope)).data()), "32", "r");              \
  }
#define __IN_ORDER(access, acquire, release, both, sequential)               \
  if (order == cuda::memory_order_seq_cst) {                                 \
    fence<scope>(order);                                                     \
    __WITH_WORD(access, sequential)                                          \
  } else if (order == cuda::memory_order_acq_rel) {                          \
    __WITH_WORD(access, both)                                                \
  } else if (order == cuda::memory_order_release) {                          \
    __WITH_WORD(access, release)                                             \
  } else if (order == cuda::memory_order_relaxed) {                          \
    __WITH_WORD(access, ".relaxed")                                          \
  } else {                                                                   \
    __WITH_WORD(access, acquire)                                             \
  }

#define __LOAD(modifiers, bits, word)                                        \
  asm volatile((Text("ld", modifiers, ".b" bits " %0, [%1];"))               \
               : "=" word(old) : "r"(address) : "memory")
#define __STORE(modifiers, bits, word)                                       \
  asm volatile((Text("st", modifiers, ".b" bits " [%0], %1;"))               \
               : : "r"(address), word(value) : "memory")
#define __UPDATE(modifiers, bits, word)                                      \
  asm volatile((Text("atom", modifiers, name_of<Value>(update).data(),       \
                     " %0, [%1], %2;"))                                      \
               : "=" word(old) : "r"(address), word(value) : "memory")
#define __SWAP(modifiers, bits, word)                                        \
  asm volatile((Text("atom", modifiers, ".cas.b" bits " %0, [%1], %2, %3;")) \
               : "=" word(old) : "r"(address), word(guess), word(value)      \
               : "memory")
// clang-format on

template <thread_scope scope, class Word>
__ON_BOTH Word load(const Word* address, memory_order order) {
  Word old;
  __IN_ORDER(__LOAD, ".acquire", ".relaxed", ".acquire", ".acquire")
  return old;
}

template <thread_scope scope, class Word>
__ON_BOTH void store(Word* address, Word value, memory_order order) {
  __IN_ORDER(__STORE, ".relaxed", ".release", ".release", ".relaxed")
}

template <thread_scope scope, Update update, class Value, class Word>
__ON_BOTH Word apply(Word* address, Word value, memory_order order) {
  Word old;
  __IN_ORDER(__UPDATE, ".acquire", ".release", ".acq_rel", ".acquire")
  return old;
}

template <thread_scope scope, class Word>
__ON_BOTH Word compare_and_swap(Word* address, Word guess, Word value,
                                memory_order order) {
  Word old;
  __IN_ORDER(__SWAP, ".acquire", ".release", ".acq_rel", ".acquire")
  return old;
}

#undef __SWAP
#undef __UPDATE
#undef __STORE
#undef __LOAD
#undef __IN_ORDER
#undef __WITH_WORD

#else  // The host has one thread, so any ordering will do.

template <thread_scope>
__ON_BOTH void fence(memory_order) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

template <thread_scope, class Word>
__ON_BOTH Word load(const Word* address, memory_order) {
  return __atomic_load_n(address, __ATOMIC_SEQ_CST);
}

template <thread_scope, class Word>
__ON_BOTH void store(Word* address, Word value, memory_order) {
  __atomic_store_n(address, value, __ATOMIC_SEQ_CST);
}

template <thread_scope, class Word>
__ON_BOTH Word compare_and_swap(Word* address, Word guess, Word value,
                                memory_order) {
  return __sync_val_compare_and_swap(address, guess, value);
}

#endif

}  // namespace __cuda_detail
