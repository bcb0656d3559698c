#pragma once

#include <string>
#include <vector>

namespace warpsim::launcher {

// How a process ended: by a signal if that is not 0, else with the status.
struct Ending {
  int status = 0;
  int signal = 0;
};

// Runs a program to its end, passing on the signals that are sent to us.
Ending run_child(const std::string& program,
                 std::vector<std::string> arguments);

// Ends this process by a signal, so that our parent sees what we saw.
[[noreturn]] void die_by(int signal);

}  // namespace warpsim::launcher
