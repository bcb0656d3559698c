// ncu_totals RAW.csv SOURCE.csv: shortens two pages of an Nsight Compute report
// to a line of JSON for each launch, with its memory instructions by opcode.

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <map>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Row = std::vector<std::string>;
using Table = std::vector<Row>;
using Totals = std::map<std::string, std::uint64_t>;
using Opcodes = std::map<std::string, Totals>;

// Our name for each of ncu's metrics.
const std::map<std::string, std::string> of_launch = {
    {"registers", "launch__registers_per_thread"},
    {"limit_blocks", "launch__occupancy_limit_blocks"},
    {"limit_warps", "launch__occupancy_limit_warps"},
    {"limit_registers", "launch__occupancy_limit_registers"},
    {"limit_shared", "launch__occupancy_limit_shared_mem"},
    {"l1_sectors_read", "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum"},
    {"l1_sectors_written", "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"},
    {"l1_conflicts", "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum"}};
const std::map<std::string, std::string> of_instruction = {
    {"executed", "inst_executed"},
    {"sectors", "memory_l2_theoretical_sectors_global"},
    {"wavefronts", "memory_l1_wavefronts_shared"},
    {"ideal_wavefronts", "memory_l1_wavefronts_shared_ideal"}};

// ncu quotes every field.
Table read_csv(const std::string& path) {
  std::ifstream file(path);
  Table rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    Row row;
    for (std::string field; std::getline(fields, field, '"') &&
                            std::getline(fields, field, '"');) {
      row.push_back(field);
    }
    if (!row.empty()) rows.push_back(row);
  }
  if (rows.empty()) throw std::runtime_error(path + " holds no table");
  return rows;
}

std::string cell(const Row& heads, const Row& row, const std::string& head) {
  const auto found = std::ranges::find(heads, head);
  if (found == heads.end()) throw std::runtime_error("no column " + head);
  return row.at(found - heads.begin());
}

Totals numbers(const Row& heads, const Row& row,
               const std::map<std::string, std::string>& metrics) {
  Totals totals;
  for (const auto& [name, metric] : metrics) {
    std::string digits = cell(heads, row, metric);
    std::erase(digits, ',');
    totals[name] = std::stoull(digits);
  }
  return totals;
}

// Each launch's name, heads and instructions.
std::vector<Table> tables_by_launch(const Table& page) {
  std::vector<Table> tables;
  for (const Row& row : page) {
    if (row[0] == "Kernel Name" || tables.empty()) tables.emplace_back();
    tables.back().push_back(row);
  }
  // ncu 2025.3 may print the same table twice.
  tables.erase(std::unique(tables.begin(), tables.end()), tables.end());
  return tables;
}

Opcodes opcodes_in(const Table& table) {
  const Row& heads = table.at(1);
  // It leaves out the columns of a memory that the kernel does not use.
  auto shown = of_instruction;
  std::erase_if(shown, [&](const auto& metric) {
    return std::ranges::count(heads, metric.second) == 0;
  });
  Opcodes opcodes;
  for (const Row& row : std::span(table).subspan(2)) {
    Totals counts = numbers(heads, row, shown);
    if (counts["sectors"] + counts["wavefronts"] == 0) continue;
    std::istringstream words(cell(heads, row, "Source"));
    std::string opcode;
    words >> opcode;
    if (opcode.starts_with('@')) words >> opcode;  // That was its guard.
    for (const auto& [name, count] : counts) {
      if (count > 0) opcodes[opcode][name] += count;
    }
  }
  return opcodes;
}

std::string json_of(std::uint64_t number) { return std::to_string(number); }

template <class Value>
std::string json_of(const std::map<std::string, Value>& members) {
  std::string text;
  for (const auto& [name, value] : members) {
    text += (text.empty() ? "\"" : ", \"") + name + "\": " + json_of(value);
  }
  return "{" + text + "}";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("give RAW.csv and SOURCE.csv");
    const Table raw = read_csv(argv[1]);
    const std::vector<Table> launches = tables_by_launch(read_csv(argv[2]));
    constexpr std::size_t heads_and_units = 2;
    if (raw.size() != heads_and_units + launches.size()) {
      throw std::runtime_error("the two pages show different launches");
    }
    for (std::size_t i = 0; i < launches.size(); ++i) {
      const Row& row = raw[heads_and_units + i];
      std::cout << R"({"kernel": ")" << cell(raw[0], row, "Kernel Name")
                << R"(", "launch": )"
                << json_of(numbers(raw[0], row, of_launch)) << R"(, "sass": )"
                << json_of(opcodes_in(launches[i])) << "}\n";
    }
  } catch (const std::exception& error) {
    std::cerr << "ncu_totals: " << error.what() << '\n';
    return 1;
  }
}
