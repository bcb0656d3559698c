#include "checks/report/host_places.h"

#include <algorithm>
#include <set>
#include <utility>

#include "report/words.h"

namespace warpsim::checks {
namespace {

/// Whether the frame is in code that nvcc put around a launch.
bool is_plumbing(const HostFrame& frame, const CallQuery& query) {
  const std::string name = short_name(frame.function);
  return name == query.callee || name.find("__device_stub_") != name.npos ||
         name.starts_with("__cuda");
}

}  // namespace

// A file of host code alone is not named in the PTX, but may lie beside one.
std::vector<std::string> HostPlaces::files_beside() {
  std::set<std::string> found;
  for (const std::string& file : *files_) {
    for (const std::string& other : world_.files_beside(file))
      found.insert(other);
  }
  return {found.begin(), found.end()};
}

void HostPlaces::note_source_files() {
  if (files_) return;
  files_ = world_.source_files();
  std::erase_if(*files_, [&](const std::string& file) {
    return world_.is_library_header(file);
  });
}

std::vector<Witness> HostPlaces::of_call(const std::string& action,
                                         const HostStack& stack) {
  return witnesses(action, stack, {std::string(stack.call), "", {}});
}

std::vector<Witness> HostPlaces::of_launch(const HostStack& stack,
                                           std::string_view kernel,
                                           CallQuery::Shape shape) {
  std::vector<Witness> found =
      witnesses("launch", stack, {short_name(kernel), "", shape});
  for (Witness& witness : found) witness.kernel = kernel;
  return found;
}

std::vector<Witness> HostPlaces::witnesses(const std::string& action,
                                           const HostStack& stack,
                                           CallQuery query) {
  for (const HostFrame& frame : world_.frames(stack)) {
    if (is_library_function(frame.function) ||
        frame.function.starts_with("_ZSt") ||
        frame.function.starts_with("_ZNSt") ||
        world_.is_library_header(frame.file)) {
      // What the reader wrote is then a call of the library's function.
      if (!is_plumbing(frame, query))
        query = {short_name(frame.function), "", {}};
      continue;
    }
    if (!stack.call.empty() && is_plumbing(frame, query)) continue;
    if (frame.line != 0) return {{action, {frame.file, frame.line, ""}}};
    query.caller = short_name(frame.function);
    break;
  }

  std::vector<Place> places;
  if (!stack.call.empty()) {
    note_source_files();
    places = search(*files_, query);
    if (places.empty()) places = search(files_beside(), query);
  }
  if (places.empty()) {
    const std::string in = query.caller.empty() ? "" : ", in " + query.caller;
    const char* hint =
        stack.return_addresses.empty() ? "" : " (add -g for its line)";
    return {{action, {"", 0, "host code" + in + hint}}};
  }
  std::vector<Witness> found;
  found.reserve(places.size());
  for (const Place& place : places) {
    found.push_back(
        {action + (places.size() > 1 ? ", perhaps this one" : ""), place});
  }
  return found;
}

std::vector<Place> HostPlaces::search(const std::vector<std::string>& files,
                                      const CallQuery& query) {
  std::set<Place> best;
  int best_fit = 0;
  for (const std::string& file : files) {
    for (const CallMatch& match : search_calls(sources_.text(file), query)) {
      // A kernel's name is telling wherever it stands; cudaMemcpy's is not.
      if (!query.launch && !query.caller.empty() && !match.in_caller) continue;
      const int fit = (match.in_caller ? 2 : 0) +
                      (query.launch && !match.error_is_read ? 1 : 0);
      if (fit > best_fit) best.clear();
      best_fit = std::max(best_fit, fit);
      if (fit == best_fit)
        best.insert({world_.display_path(file), match.line, ""});
    }
  }
  return {best.begin(), best.end()};
}

}  // namespace warpsim::checks
