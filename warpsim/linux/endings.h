// The start and the end of the process, however it ends.
#pragma once

#include <string>

namespace warpsim::on_linux {

// So that the reports can tell whether the program failed.
void watch_exit_status();

// Watches for crashes and forks from now on.
void guard_process();

// Says why, writes the reports and exits with exit_cannot_go_on.
[[noreturn]] void stop_process(const std::string& why);

// CUDA is of no use in a child forked after the first call.
bool is_forked_child();

}  // namespace warpsim::on_linux
