// The package's libc++ was compiled without exceptions, and where it would have
// thrown one it calls this function with a message that names it.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <ios>
#include <new>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <typeinfo>

namespace {

template <class Error>
void throw_if_named(std::string_view name, std::string_view format,
                    std::va_list arguments) {
  if (format.substr(0, format.find(" was thrown in -fno-exceptions")) != name)
    return;
  if constexpr (std::is_constructible_v<Error, const char*>) {
    throw Error(va_arg(arguments, const char*));
  } else {
    throw Error();
  }
}

}  // namespace

// By its symbol, since the header declares it noexcept.
[[noreturn]] void throw_or_abort(const char* format, ...) asm(
    "_ZNSt3__222__libcpp_verbose_abortEPKcz");

void throw_or_abort(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
#define THROW_IF_NAMED(name) throw_if_named<std::name>(#name, format, arguments)
  THROW_IF_NAMED(bad_alloc);
  THROW_IF_NAMED(bad_array_new_length);
  THROW_IF_NAMED(bad_cast);
  THROW_IF_NAMED(invalid_argument);
  THROW_IF_NAMED(ios_base::failure);
  THROW_IF_NAMED(length_error);
  THROW_IF_NAMED(out_of_range);
  THROW_IF_NAMED(overflow_error);
  THROW_IF_NAMED(runtime_error);
  std::vfprintf(stderr, format, arguments);
  std::fputc('\n', stderr);
  va_end(arguments);
  std::abort();
}
