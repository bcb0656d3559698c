// Collects findings, and gives them out as text and as JSON.
#pragma once

#include <deque>
#include <string>

#include "checks/report/finding.h"
#include "checks/suppressions.h"

namespace warpsim::checks {

class Reporter {
 public:
  explicit Reporter(World& world) : world_(world), sources_(world) {}

  /// Keeps the finding, unless there is one of its kind at the same places.
  /// The result stays valid, and is whichever of the two is kept.
  Finding& add(Finding finding);
  /// A finding of this kind that has a witness at `place`, or null.
  Finding* mention_of(std::string_view kind, const Place& place);
  std::size_t fault_count() const;

  /// Prints the findings that are new to stderr. Until then they may grow.
  void flush();
  /// Prints the rest, and the counts.
  void conclude(const Suppressions& suppressions);
  std::string json(const Suppressions& suppressions);

  Sources& sources() { return sources_; }

 private:
  std::string text_of(const Finding& finding);
  std::string text_of(const Place& place);

  World& world_;
  Sources sources_;
  std::deque<Finding> findings_;
};

}  // namespace warpsim::checks
