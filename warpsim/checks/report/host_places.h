// Puts a line of source to a call that the host made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/report/call_search.h"
#include "checks/report/finding.h"

namespace warpsim::checks {

/// The host's line table gives the line if there is one. -lineinfo makes none,
/// so otherwise the source is searched, and each line that fits is a witness.
class HostPlaces {
 public:
  HostPlaces(World& world, Sources& sources)
      : world_(world), sources_(sources) {}

  /// Call it in good time for a report at the program's end, when its PTX has
  /// been unregistered.
  void note_source_files();

  /// Never empty.
  std::vector<Witness> of_call(const std::string& action,
                               const HostStack& stack);
  /// The same for a launch whose error was not read.
  std::vector<Witness> of_launch(const HostStack& stack,
                                 std::string_view kernel,
                                 CallQuery::Shape shape);

 private:
  std::vector<Witness> witnesses(const std::string& action,
                                 const HostStack& stack, CallQuery query);
  std::vector<Place> search(const std::vector<std::string>& files,
                            const CallQuery& query);

  std::vector<std::string> files_beside();

  World& world_;
  Sources& sources_;
  std::optional<std::vector<std::string>> files_;
};

}  // namespace warpsim::checks
