// conform digest: shortens a GPU's transcript to what a recording keeps of it.
// conform compare: runs the program, usually under warpsim, and holds it to
// that.

#include <CLI/CLI.hpp>
#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "recording.h"

namespace conform {
namespace {

using Json = nlohmann::ordered_json;

constexpr int exit_differs = 1;
constexpr int exit_error = 2;
constexpr int exit_incomplete = 77;  // Only a stale recording excuses this.

struct Options {
  std::filesystem::path recording;
  std::vector<std::string> command;
};

std::string read_all(const std::istream& stream) {
  if (!stream) throw std::runtime_error("cannot be read");
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

std::string output_of(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += " '";
    for (const char c : word) line += c == '\'' ? "'\\''" : std::string(1, c);
    line += '\'';
  }
  std::FILE* pipe = popen(line.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start" + line);
  std::string output;
  std::array<char, 1 << 16> chunk{};
  while (const auto size = std::fread(chunk.data(), 1, chunk.size(), pipe)) {
    output.append(chunk.data(), size);
  }
  if (pclose(pipe) != 0) throw std::runtime_error("this failed:" + line);
  return output;
}

Json to_json(const RecordedSection& section) {
  Json json{{"name", section.name}, {"inputs", section.inputs}};
  if (section.digest.empty()) {
    json["results"] = section.results;
  } else {
    json["digest"] = section.digest;
    json["marks"] = section.marks;
  }
  return json;
}

RecordedSection from_json(const Json& json) {
  return {json.at("name"), json.at("inputs"),
          json.value("results", std::vector<std::string>{}),
          json.value("digest", ""), json.value("marks", "")};
}

int digest() {
  for (const Section& section : parse_transcript(read_all(std::cin))) {
    std::cout << to_json(record(section)).dump() << '\n';
  }
  return 0;
}

std::vector<RecordedSection> sections_of(const Json& recording) {
  std::vector<RecordedSection> sections;
  if (recording.at("version") == 1) {
    for (const Json& section : recording.at("sections")) {
      sections.push_back(from_json(section));
    }
  } else if (recording.at("version") == 2) {
    for (const Json& line : recording.at("output").at("stdout")) {
      sections.push_back(from_json(Json::parse(line.get<std::string>())));
    }
  } else {
    throw std::runtime_error("unknown version " +
                             recording.at("version").dump());
  }
  return sections;
}

int compare_program(const Options& options) {
  const Json json = Json::parse(read_all(std::ifstream(options.recording)));
  const std::vector<RecordedSection> recorded = sections_of(json);
  const Verdict verdict =
      compare(recorded, parse_transcript(output_of(options.command)));

  for (const auto& report : verdict.differences) std::cout << report;
  for (const auto& report : verdict.unmatched) std::cout << report << '\n';
  std::cout << verdict.agreeing_sections << " sections ("
            << verdict.agreeing_cases << " cases) agree with "
            << json.at("gpu").get<std::string>() << "; "
            << verdict.differences.size() << " differ\n";
  if (!verdict.differences.empty()) return exit_differs;
  return verdict.unmatched.empty() ? 0 : exit_incomplete;
}

}  // namespace
}  // namespace conform

int main(int argc, char** argv) {
  conform::Options options;
  try {
    CLI::App app{"Digests a transcript, or compares a run with a recording."};
    app.require_subcommand(1);
    CLI::App* digest = app.add_subcommand("digest", "From stdin to stdout");
    CLI::App* compare = app.add_subcommand("compare", "Compare with that");
    compare->add_option("--recording", options.recording)->required();
    compare->add_option("command", options.command, "After --")->required();
    CLI11_PARSE(app, argc, argv);
    return *digest ? conform::digest() : conform::compare_program(options);
  } catch (const std::exception& error) {
    std::cerr << "conform: " << options.recording.string() << ": "
              << error.what() << '\n';
    return conform::exit_error;
  }
}
