#pragma once

#include <string>

namespace warpsim::on_linux {

// Throws std::runtime_error, naming the cause and the way out, if the program
// uses CUDA in a way that warpsim cannot stand in for. A script, or a program
// that does not use CUDA, passes: it may start one that does.
void require_simulable(const std::string& program);

// Throws likewise if the program names calls that a later CUDA 13 added, which
// `runtime` lacks. It runs well enough until it makes one.
void require_known_calls(const std::string& program,
                         const std::string& runtime);

}  // namespace warpsim::on_linux
