#include "limits/verdict.h"

#include <algorithm>
#include <cmath>

#include "limits/blame.h"
#include "report/numbers.h"
#include "report/words.h"

namespace warpsim::limits {
namespace {

// "4,096", "4.5", "4.06"
std::string number_text(double number) {
  const auto whole = static_cast<std::uint64_t>(number);
  const auto hundredths =
      static_cast<unsigned>(std::round((number - std::floor(number)) * 100));
  std::string text = report::grouped(whole + hundredths / 100);
  if (hundredths % 100 == 0) return text;
  text += "." + std::to_string(hundredths / 10);
  return hundredths % 10 == 0 ? text : text + std::to_string(hundredths % 10);
}

std::string heading(const Limit& limit, double value) {
  std::string name(limit.count->name);
  std::ranges::replace(name, '_', ' ');
  const std::string amount = number_text(limit.amount);
  return name + ": " + number_text(value) +
         (limit.bound == Bound::at_most ? ", at most " + amount + " allowed\n"
                                        : ", at least " + amount + " needed\n");
}

std::string indented(std::string_view sentence) {
  return sentence.empty() ? "" : "  " + std::string(sentence) + "\n";
}

std::string culprit(const Count& count, const Totals& totals) {
  if (count.busiest == nullptr) return "";
  const Busiest& one = totals.*count.busiest;
  const std::string who =
      count.busiest == &Totals::block
          ? "Block "
          : "Thread " + report::index_text(one.thread) + " of block ";
  return indented(who + report::index_text(one.block) + " of " +
                  report::short_name(one.kernel) + " read or wrote " +
                  report::quantity(one.bytes, "byte") + ".");
}

}  // namespace

Verdict judge(std::span<const Limit> limits, Totals totals,
              const profile::Record& record, report::World& world) {
  for (const profile::KernelRecord& kernel : record.kernels)
    totals.lines += kernel.counts();
  std::string met, missed;
  for (const Limit& limit : limits) {
    const Count& count = *limit.count;
    const double value = count.value(totals);
    const std::string line = heading(limit, value);
    if (limit.bound == Bound::at_most && value > limit.amount) {
      missed += line + culprit(count, totals) + indented(count.too_much) +
                lines_to_blame(count, record, world);
    } else if (limit.bound == Bound::at_least && value < limit.amount) {
      missed += line + indented(count.too_little);
    } else if (count.busiest != nullptr && value == 0) {
      missed += line + indented(
                           "No kernel read or wrote anything. The work must be "
                           "done on the GPU, and not by the host.");
    } else {
      met += line;
    }
  }
  return {missed.empty(), met + missed};
}

}  // namespace warpsim::limits
