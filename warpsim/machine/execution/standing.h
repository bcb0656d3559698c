// Says where unfinished threads stand.
#pragma once

#include <deque>
#include <vector>

#include "machine/execution/block.h"

namespace warpsim::machine {

ThreadGroup group_at(const Site& site, ThreadGroup::State state);

// One group for each instruction, state and place, by their first threads.
std::vector<ThreadGroup> group_threads(const std::deque<Block>& blocks);

void report_stuck_threads(const std::deque<Block>& blocks, Observer& observer);

}  // namespace warpsim::machine
