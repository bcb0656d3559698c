// A library of its own, preloaded under --check. The kernel answers with an
// error, and no signal, when it is handed a page that PageWatch has closed; so
// these calls of the C library first tell PageWatch of their buffers.
#include <dlfcn.h>

#include "linux/file_calls.h"

BeforeFileCall warpsim_before_file_call = nullptr;

namespace {

// Their parameters are all integers or pointers, and none has more than six.
using Word = unsigned long;
using Function = Word (*)(Word, Word, Word, Word, Word, Word);

struct Piece {
  Word start, size;
};

void announce(Piece buffer, bool writes, const void* caller) {
  if (warpsim_before_file_call)
    warpsim_before_file_call(buffer.start, buffer.size, writes, caller);
}

void announce_each(Word pieces, Word count, bool writes, const void* caller) {
  for (int i = 0; i < static_cast<int>(count); ++i) {
    announce(reinterpret_cast<const Piece*>(pieces)[i], writes, caller);
  }
}

}  // namespace

#define FILE_CALL(name, announcer, ...)                                      \
  extern "C" Word our_##name(Word, Word, Word, Word, Word, Word) asm(#name); \
  Word our_##name(Word a, Word b, Word c, Word d, Word e, Word f) {          \
    static Function real = nullptr;                                          \
    if (!real) real = reinterpret_cast<Function>(dlsym(RTLD_NEXT, #name));   \
    announcer(__VA_ARGS__, __builtin_return_address(0));                     \
    return real(a, b, c, d, e, f);                                           \
  }

FILE_CALL(read, announce, {b, c}, true)
FILE_CALL(__read_chk, announce, {b, c}, true)
FILE_CALL(pread, announce, {b, c}, true)
FILE_CALL(pread64, announce, {b, c}, true)
FILE_CALL(recv, announce, {b, c}, true)
FILE_CALL(fread, announce, {a, (b * c)}, true)
FILE_CALL(__fread_chk, announce, {a, (c * d)}, true)
FILE_CALL(readv, announce_each, b, c, true)
FILE_CALL(write, announce, {b, c}, false)
FILE_CALL(pwrite, announce, {b, c}, false)
FILE_CALL(pwrite64, announce, {b, c}, false)
FILE_CALL(send, announce, {b, c}, false)
FILE_CALL(fwrite, announce, {a, (b * c)}, false)
FILE_CALL(writev, announce_each, b, c, false)
