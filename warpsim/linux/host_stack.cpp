// The half of LinuxWorld that reads the program's call stack.
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <sstream>

#include "linux/world.h"
#include "report/words.h"

namespace warpsim::on_linux {

using namespace report;

namespace {

/// What a command prints. It gets no environment, so warpsim is not preloaded.
std::string output_of(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return "";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr,
                                 arguments.data(), &arguments.back());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0;
       (size = read(ends[0], buffer.data(), buffer.size())) > 0;) {
    output.append(buffer.data(), size);
  }
  close(ends[0]);
  if (error == 0) waitpid(child, nullptr, 0);
  return output;
}

const link_map* object_at(const void* address) {
  Dl_info info;
  void* object = nullptr;
  if (dladdr1(address, &info, &object, RTLD_DL_LINKMAP) == 0) return nullptr;
  return static_cast<const link_map*>(object);
}

bool is_in_system_library(const void* address) {
  const link_map* object = object_at(address);
  const std::string_view name = object != nullptr ? object->l_name : "";
  return name.find("/libc.so") != name.npos ||
         name.find("/libstdc++.so") != name.npos;
}

}  // namespace

HostStack LinuxWorld::capture(const machine::HostCall& call) {
  std::array<void*, 64> addresses{};
  void** end = addresses.data() + backtrace(addresses.data(), addresses.size());
  void** first = std::find(addresses.data(), end, call.return_address);
  if (first == end) return {call.name, {call.return_address}};
  return {call.name, std::vector<const void*>(first, end)};
}

std::vector<HostFrame> LinuxWorld::frames(const HostStack& stack) {
  const auto [known, is_new] = frames_.try_emplace(stack);
  if (!is_new) return known->second;
  std::span return_addresses = stack.return_addresses;
  while (!return_addresses.empty() &&
         is_in_system_library(return_addresses.front())) {
    return_addresses = return_addresses.subspan(1);
  }
  const link_map* object =
      return_addresses.empty() ? nullptr : object_at(return_addresses.front());
  if (object == nullptr) return {};
  const std::string program = "/proc/" + std::to_string(getpid()) + "/exe";
  std::vector<std::string> command = {
      "addr2line", "--functions", "--inlines", "--exe",
      *object->l_name != '\0' ? object->l_name : program};
  for (const void* address : return_addresses) {
    if (object_at(address) != object) break;
    // One byte back is within the call itself.
    command.push_back(hexadecimal(reinterpret_cast<std::uintptr_t>(address) -
                                  object->l_addr - 1));
  }

  std::vector<HostFrame>& frames = known->second;
  std::istringstream lines(output_of(std::move(command)));
  for (std::string function, place;
       std::getline(lines, function) && std::getline(lines, place);) {
    HostFrame& frame = frames.emplace_back();
    if (function != "??") frame.function = function;
    const std::size_t colon = place.rfind(':');
    if (colon == std::string::npos) continue;
    std::from_chars(&place[colon] + 1, place.data() + place.size(), frame.line);
    if (frame.line != 0) frame.file = place.substr(0, colon);
  }
  return frames;
}

}  // namespace warpsim::on_linux
