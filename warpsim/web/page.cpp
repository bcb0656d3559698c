#include "web/page.h"

#include <cstdlib>
#include <cstring>

#include "api/addresses.h"
#include "checks/checker.h"
#include "runtime/messages.h"
#include "web/imports.h"

namespace warpsim::web {
namespace {

// The host has as much again, less what we need ourselves, for both.
constexpr int64_t device_memory = int64_t{3} << 29;
constexpr std::size_t page_bytes = 4096;

Page* page = nullptr;

}  // namespace

Page::Page(command::Settings settings, const Profile& profile, Files files)
    : settings_(std::move(settings)),
      world_(std::move(files)),
      observers_(settings_, profile, world_),
      watch_(observers_.checker(), world_),
      session_(command::options_for(settings_), profile, registry_, *this,
               observers_.all()) {}

void Page::start(command::Settings settings, Files files) {
  Profile profile = settings.load_profile();
  auto& memory = profile.rules.total_global_memory;
  memory = std::min<int64_t>(memory, device_memory);
  page = new Page(std::move(settings), profile, std::move(files));
}

Page& Page::get() { return *page; }

void Page::arrive() { watch_.stop(); }

void Page::leave() { watch_.start(session_.has_work()); }

void Page::run_neglected_work(int most_steps) {
  if (in_host_function_) return;
  arrive();
  while (most_steps-- > 0 && session_.has_work()) session_.step();
  session_.flush_printf();
  leave();
}

void Page::end(int status, bool has_crashed) {
  arrive();
  if (!has_crashed && !in_host_function_) session_.drain();
  session_.observer().on_program_end();
  const int verdict = observers_.finish(
      [](const std::string& path, const std::string& text) {
        page_write_file(path.data(), path.size(), text.data(), text.size());
      },
      status);
  page_end(verdict != 0 ? verdict : status);
}

void Page::print(std::string_view text) {
  if (flush_program_output) flush_program_output();
  page_print(1, text.data(), text.size());
}

void Page::stop(const std::string& why) {
  session_.flush_printf();
  print("");
  say(world_, why);
  end(command::exit_cannot_go_on, true);
}

std::shared_ptr<std::byte> Page::map(uint64_t& address, uint64_t size) {
  void* start =
      size < INT32_MAX ? std::aligned_alloc(page_bytes, size) : nullptr;
  if (!start) {
    say(world_, "the page has only 2 GiB for the host and the device together");
    return nullptr;
  }
  std::memset(start, 0, size);
  if (address != 0) {
    address = api::address_of(start);
    watch_.add({address, address + size});
  }
  return {static_cast<std::byte*>(start), std::free};
}

std::byte* Page::host_bytes(uint64_t address) {
  return api::pointer_to<std::byte>(address);
}

void Page::call_host(const std::function<void()>& function,
                     const std::function<void()>& then) {
  in_host_function_ = true;
  function();
  in_host_function_ = false;
  then();
}

}  // namespace warpsim::web
