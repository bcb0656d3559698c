#pragma once

#include <string>
#include <vector>

#include "linux/settings.h"

namespace warpsim::launcher {

using namespace on_linux;

struct CommandLine {
  Settings settings;
  std::string summary;
  std::string lines;
  std::vector<std::string> program;  // its name, then its arguments
};

// Exits after --help or --version, and with exit_cannot_go_on on a mistake.
CommandLine parse_command_line(int argc, char** argv);

}  // namespace warpsim::launcher
