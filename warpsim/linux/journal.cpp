#include "linux/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace warpsim::on_linux {
namespace {

constexpr const char* settings_variable = "WARPSIM_SETTINGS";

// One write to a file opened for appending: processes do not interleave.
void append(const std::string& path, const std::string& line) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return;  // This process has outlived the command.
  [[maybe_unused]] const auto written = write(file, line.data(), line.size());
  close(file);
}

void write_json(std::ofstream file, const std::string& path,
                const nlohmann::json& json, int indent) {
  // A source file's name need not be UTF-8.
  const auto replace = nlohmann::json::error_handler_t::replace;
  if (!(file << json.dump(indent, ' ', false, replace) + "\n").flush()) {
    throw std::runtime_error("cannot write " + path);
  }
}

}  // namespace

void put_in_environment(const Settings& settings) {
  setenv(settings_variable, settings.json().c_str(), 1);
}

std::optional<Settings> settings_from_environment() {
  const char* text = std::getenv(settings_variable);
  if (!text) return {};
  return Settings::from_json(text);
}

void Journal::note_kernel(const std::string& path, const std::string& name) {
  append(path, "kernel " + name + "\n");
}

void Journal::note_line(const std::string& path, std::string_view file,
                        uint32_t line) {
  append(path, "line " + std::to_string(line) + " " + std::string(file) + "\n");
}

void Journal::note_status(const std::string& path, int status) {
  append(path, "status " + std::to_string(status) + "\n");
}

Journal Journal::read(const std::string& path) {
  Journal journal;
  std::ifstream file(path);
  for (std::string kind, value;
       file >> kind >> std::ws && std::getline(file, value);) {
    if (kind == "status") {
      if (journal.status != exit_fault) journal.status = std::stoi(value);
    } else if (kind == "line") {
      journal.lines[value.substr(value.find(' ') + 1)].insert(
          std::stoul(value));
    } else if (std::ranges::count(journal.kernels, value) == 0) {
      journal.kernels.push_back(value);
    }
  }
  return journal;
}

void Journal::write_summary(const std::string& path,
                            const std::string& device) const {
  write_json(std::ofstream(path), path,
             {{"version", 1}, {"device", device}, {"kernels", kernels}}, 2);
}

void Journal::append_lines(const std::string& path) const {
  write_json(std::ofstream(path, std::ios::app), path,
             {{"version", 1}, {"lines", lines}}, -1);
}

}  // namespace warpsim::on_linux
