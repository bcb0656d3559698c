#include <algorithm>

#include "machine/names.h"
#include "profile/causes.h"
#include "profile/output.h"
#include "report/numbers.h"
#include "report/sources.h"
#include "report/words.h"

namespace warpsim::profile {
namespace {

using report::grouped;
using report::quantity;

constexpr std::size_t lines_shown = 5, shapes_shown = 3;
constexpr std::size_t longest_quotation = 100;

std::string title_of(const KernelRecord& kernel) {
  std::string name = demangled(kernel.mangled);
  if (name.starts_with("void ")) name.erase(0, 5);
  if (name.size() > longest_quotation)
    name = report::short_name(kernel.mangled) + "(...)";
  return name + ": " + grouped(kernel.launches) +
         (kernel.launches == 1 ? " launch" : " launches");
}

std::string counts_text(const Counts& counts) {
  return quantity(counts.requests(), "request") + ", " +
         quantity(counts.sectors_used, "sector") + " used of " +
         grouped(counts.sectors) + " fetched, " +
         quantity(counts.bank_conflicts, "bank conflict") + ", " +
         report::percent(counts.idle_lanes, counts.instructions * warp_size) +
         " idle lanes, " + quantity(counts.atomics, "atomic");
}

std::string shortened(std::string code) {
  if (code.size() <= longest_quotation) return code;
  std::size_t end = longest_quotation;
  while (end > 0 && (code[end] & 0xc0) == 0x80) --end;  // Within a character.
  code.resize(end);
  return code + "...";
}

class Writer {
 public:
  explicit Writer(report::World& world) : world_(world), sources_(world) {}

  void write(const KernelRecord& kernel) {
    text += '\n';
    add(0, title_of(kernel));
    write_shapes(kernel);
    for (const std::string& note : kernel.notes()) add(1, note);
    add(1, "In all: " + counts_text(kernel.counts()));
    write_lines(kernel);
  }

  std::string text;

 private:
  void add(std::size_t depth, const std::string& line) {
    text += std::string(2 * depth, ' ') + line + '\n';
  }

  void write_shapes(const KernelRecord& kernel) {
    std::vector<Shape> shapes = kernel.ranked_shapes();
    while (shapes.size() > shapes_shown) shapes.pop_back();
    std::uint64_t others = kernel.launches;
    for (const Shape& shape : shapes) {
      const bool is_alone = shape.launches == kernel.launches;
      if (!is_alone) add(1, "In " + grouped(shape.launches) + " of them:");
      for (const std::string& sentence :
           sentences_about(shape, kernel.registers_are_assumed)) {
        add(is_alone ? 1 : 2, sentence);
      }
      others -= shape.launches;
    }
    if (others > 0)
      add(1, "Other sizes of block or shared memory: " + grouped(others) + ".");
  }

  void write_lines(const KernelRecord& kernel) {
    std::size_t shown = 0, left_out = 0;
    for (const Finding& finding : findings_in(kernel)) {
      if (finding.waste == 0 && finding.counts.requests() == 0) break;
      if (shown == lines_shown) {
        left_out += finding.waste > 0;
        continue;
      }
      ++shown;
      add(1, heading(finding));
      add(2, counts_text(finding.counts));
      for (const Cause& cause : finding.causes) add(2, cause.sentence);
    }
    if (left_out > 0) {
      add(1, "--profile-json has " + quantity(left_out, "more line") +
                 " with less waste.");
    }
  }

  std::string name_of(const Place& place) {
    return world_.display_path(place.file) + ":" + std::to_string(place.line);
  }

  std::string heading(const Finding& finding) {
    const Place& place = *finding.place;
    if (place.file.empty()) {
      if (place.ptx_line == 0) return "Other code with no source line";
      const Place& near = finding.line->near;
      return "PTX line " + std::to_string(place.ptx_line) +
             (near.file.empty() ? "" : ", near " + name_of(near)) + ": " +
             shortened(finding.line->ptx);
    }
    const std::string code = shortened(sources_.line(place.file, place.line));
    return name_of(place) + (finding.line->in_library ? " (a library)" : "") +
           (code.empty() ? "" : ": " + code);
  }

  report::World& world_;
  report::Sources sources_;
};

}  // namespace

std::string text_of(const Record& record, report::World& world) {
  if (record.kernels.empty()) return "warpsim: no kernel ran to be profiled\n";
  Writer writer(world);
  for (const KernelRecord& kernel : record.kernels) writer.write(kernel);
  return "warpsim: profile on a simulated " + record.device +
         ". These are counts, not times.\n" + writer.text;
}

}  // namespace warpsim::profile
