#include "machine/instructions/printf.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdio>
#include <string_view>

#include "machine/windows.h"

namespace warpsim::machine {
namespace {

constexpr int widest_field = 1 << 16;

bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

class Formatter {
 public:
  Formatter(ThreadMemory& memory, std::uint64_t arguments, PrintfCall& call)
      : memory_(memory),
        arguments_(arguments),
        call_(call),
        rest_(call.format) {}

  void run() {
    while (!rest_.empty()) {
      const std::size_t plain = std::min(rest_.find('%'), rest_.size());
      call_.text += rest_.substr(0, plain);
      rest_.remove_prefix(plain);
      if (!rest_.empty()) convert();
    }
  }

 private:
  std::string_view take_while(std::string_view set) {
    const std::size_t count =
        std::min(rest_.find_first_not_of(set), rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::uint64_t take_argument(unsigned size) {
    const std::uint64_t offset = align_up(call_.argument_bytes, size);
    call_.argument_bytes = offset + size;
    ++call_.argument_count;
    return arguments_ != 0 ? memory_.read(arguments_ + offset, size) : 0;
  }

  // A width or a precision.
  int take_number() {
    int number = 0;
    if (take('*')) {
      number = static_cast<int>(take_argument(4));
    } else {
      const std::string_view digits = take_while("0123456789");
      std::from_chars(digits.data(), digits.data() + digits.size(), number);
    }
    return std::clamp(number, -widest_field, widest_field);
  }

  void convert() {
    const std::string_view start = rest_;
    take('%');
    prefix_ = "%" + std::string(take_while("-+ #0")) + "*.*";
    width_ = take_number();
    precision_ = take('.') ? take_number() : -1;
    const std::string_view length = take_while("hlL");
    const char conversion = rest_.empty() ? '\0' : rest_.front();
    take(conversion);

    if (is_one_of(conversion, "diouxX")) {
      if (length.empty() || length.starts_with('h')) {
        append(std::string(length.substr(0, 2)) + conversion,
               static_cast<int>(take_argument(4)));
      } else if (length == "l") {
        append(std::string("l") + conversion,
               static_cast<long>(take_argument(sizeof(long))));
      } else {
        append(std::string("ll") + conversion,
               static_cast<long long>(take_argument(8)));
      }
    } else if (is_one_of(conversion, "eEfFgGaA")) {
      append({conversion}, std::bit_cast<double>(take_argument(8)));
    } else if (conversion == 'c') {
      append("c", static_cast<int>(take_argument(4)));
    } else if (conversion == 'p') {
      append("p", std::bit_cast<void*>(static_cast<std::uintptr_t>(
                      take_argument(pointer_bytes))));
    } else if (conversion == 's') {
      append_string(take_argument(pointer_bytes));
    } else if (conversion == '%') {
      call_.text += '%';
    } else {
      call_.text += start.substr(0, start.size() - rest_.size());
    }
  }

  void append_string(std::uint64_t address) {
    const std::string text =
        address != 0 ? memory_.read_string(address) : "(null)";
    call_.string_bytes += text.size() + 1;
    append("s", text.c_str());
  }

  template <class T>
  void append(const std::string& conversion, T value) {
    const std::string format = prefix_ + conversion;
    const auto print = [&](char* to, std::size_t room) {
      return static_cast<std::size_t>(std::max(
          0,
          std::snprintf(to, room, format.c_str(), width_, precision_, value)));
    };
    constexpr std::size_t usual_room = 64;
    std::string& text = call_.text;
    const std::size_t start = text.size();
    text.resize(start + usual_room);
    const std::size_t length = print(&text[start], usual_room);
    text.resize(start + length);
    if (length >= usual_room) print(&text[start], length + 1);
  }

  ThreadMemory& memory_;
  std::uint64_t arguments_;
  PrintfCall& call_;
  std::string_view rest_;
  // Of the conversion in hand.
  std::string prefix_;
  int width_ = 0;
  int precision_ = -1;
};

}  // namespace

PrintfCall format_printf(ThreadMemory& memory, std::uint64_t format,
                         std::uint64_t arguments) {
  PrintfCall call;
  call.format = memory.read_string(format);
  Formatter(memory, arguments, call).run();
  return call;
}

}  // namespace warpsim::machine
