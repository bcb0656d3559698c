#pragma once

#include <string>
#include <vector>

#include "command/settings.h"

namespace warpsim::command {

struct CommandLine {
  Settings settings;
  std::string summary;
  std::string lines;
  std::vector<std::string> program;  // its name, then its arguments
};

// Exits after --help or --version, and with exit_cannot_go_on on a mistake.
CommandLine parse_command_line(int argc, char** argv);

}  // namespace warpsim::command
