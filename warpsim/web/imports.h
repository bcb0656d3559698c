// What the page's JavaScript does for us.
#pragma once

#include <cstddef>
#include <cstdint>

#define FROM_PAGE(name) \
  __attribute__((import_module("page"), import_name(#name)))

extern "C" {

// To the program's stdout (1) or stderr (2).
FROM_PAGE(print)
void page_print(int stream, const char* text, std::size_t size);
FROM_PAGE(write_file)
void page_write_file(const char* path, std::size_t path_size, const char* text,
                     std::size_t size);
FROM_PAGE(end) __attribute__((noreturn)) void page_end(int status);

// Where the program's calls stand, innermost first. Gives their number.
FROM_PAGE(stack)
std::size_t page_stack(const void** positions, std::size_t most);
// The line of such a position, or 0, and its file's name with a terminator.
FROM_PAGE(line)
std::uint32_t page_line(const void* position, char* file, std::size_t room);

}  // extern "C"

#undef FROM_PAGE
