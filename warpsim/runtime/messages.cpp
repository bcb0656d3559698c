#include "runtime/messages.h"

#include <sstream>

#include "machine/names.h"

namespace warpsim::runtime {
namespace {

constexpr size_t max_groups_shown = 12;

std::ostream& operator<<(std::ostream& text, const Dim3& index) {
  return text << '(' << index.x << ',' << index.y << ',' << index.z << ')';
}

void describe(report::World& world, std::ostream& text,
              const ThreadGroup& group) {
  text << "\n  ";
  if (group.place) {
    text << world.display_path(std::string(group.place->file)) << ':'
         << group.place->line;
  } else {
    text << "PTX line " << group.ptx_line;
  }
  text << ": in " << demangled(group.kernel) << ", thread "
       << group.first_thread << " of block " << group.first_block;
  if (group.count > 1) text << " and " << group.count - 1 << " more";
  if (group.state == ThreadGroup::State::at_barrier) text << ", at a barrier";
  if (group.state == ThreadGroup::State::at_warp_sync) {
    text << ", waiting for other lanes";
  }
}

}  // namespace

void say(report::World& world, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    world.print_error("warpsim: " + line + "\n");
  }
}

std::string describe(report::World& world, const Fault& fault) {
  std::ostringstream text;
  text << fault.message;
  const size_t count = fault.threads.size();
  for (size_t i = 0; i < count && i < max_groups_shown; ++i) {
    describe(world, text, fault.threads[i]);
  }
  if (count > max_groups_shown) {
    text << "\n  and threads at " << count - max_groups_shown << " more places";
  }
  if (count > 0 && !fault.threads[0].place) {
    text << "\nBuild with -lineinfo to see source lines.";
  }
  if (fault.kind == FaultKind::out_of_budget) {
    text << "\nIf the kernel would end, give it more with --budget N.";
  } else if (fault.kind == FaultKind::stack_overflow) {
    text << "\nIf the recursion would end, raise cudaLimitStackSize with "
            "cudaDeviceSetLimit.";
  } else if (fault.kind == FaultKind::unsupported) {
    if (fault.message.find("cudaCDP") != std::string::npos) {
      text << "\nKernels cannot launch kernels or call the runtime (dynamic "
              "parallelism).";
    }
    text << "\nRun this program on a GPU, or see the manual's list of what "
            "warpsim supports.";
  }
  return text.str();
}

}  // namespace warpsim::runtime
