#include "machine/decoding/register_allocation.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace warpsim::machine {
namespace {

constexpr std::uint32_t nowhere = UINT32_MAX;

// The positions between which a register may hold a value that is still needed.
struct Life {
  std::uint32_t start = nowhere;
  std::uint32_t end = 0;
  std::vector<std::uint32_t> blocks_reading_first;
  std::vector<std::uint32_t> blocks_overwriting;
  bool read_before_written = false;

  void cover(std::uint32_t position) {
    start = std::min(start, position);
    end = std::max(end, position);
  }
};

bool ends_with(const std::vector<std::uint32_t>& blocks, std::uint32_t block) {
  return !blocks.empty() && blocks.back() == block;
}

void note_uses(const Function& function, const ControlFlow& flow,
               std::uint32_t block, std::vector<Life>& lives) {
  const BasicBlock& range = flow.blocks()[block];
  for (std::uint32_t i = range.first; i <= range.last; ++i) {
    const std::vector<RegisterUse>& uses = function.infos[i].registers;
    for (const RegisterUse& use : uses) {
      if (use.operand.bank != Bank::frame) continue;
      Life& life = lives[use.operand.offset];
      life.cover(flow.position(i));
      if (use.role != RegisterUse::Role::destination &&
          !ends_with(life.blocks_overwriting, block) &&
          !ends_with(life.blocks_reading_first, block)) {
        life.blocks_reading_first.push_back(block);
      }
    }
    if (function.code[i].guarded) continue;  // The old value may survive.
    for (const RegisterUse& use : uses) {
      if (use.role != RegisterUse::Role::destination) continue;
      auto& blocks = lives[use.operand.offset].blocks_overwriting;
      if (!ends_with(blocks, block)) blocks.push_back(block);
    }
  }
}

// Walks back from each read to the writes that can reach it.
std::vector<Life> find_lives(const Function& function, std::size_t count,
                             const ControlFlow& flow) {
  const std::vector<BasicBlock>& blocks = flow.blocks();
  std::vector<Life> lives(count);
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    note_uses(function, flow, block, lives);
  }

  std::vector<const Life*> overwrites(blocks.size());
  std::vector<const Life*> seen(blocks.size());
  for (Life& life : lives) {
    for (const auto block : life.blocks_overwriting) overwrites[block] = &life;
    std::vector<std::uint32_t>& pending = life.blocks_reading_first;
    while (!pending.empty()) {
      const std::uint32_t block = pending.back();
      pending.pop_back();
      if (seen[block] == &life) continue;
      seen[block] = &life;
      life.cover(flow.position(blocks[block].first));
      life.read_before_written = life.read_before_written || block == 0;
      for (const std::uint32_t earlier : blocks[block].predecessors) {
        life.cover(flow.position(blocks[earlier].last));
        if (overwrites[earlier] != &life) pending.push_back(earlier);
      }
    }
  }
  return lives;
}

// Widths never share storage, so that a lane's value overlaps no other lane's.
struct Pool {
  std::uint32_t size = 0;
  std::vector<std::uint32_t> free;
  std::uint32_t first_number = 0;
  std::uint32_t first_offset = 0;

  std::uint32_t take() {
    if (free.empty()) return size++;
    const std::uint32_t slot = free.back();
    free.pop_back();
    return slot;
  }
};

}  // namespace

void allocate_registers(Function& function, const std::vector<Width>& widths,
                        const ControlFlow& flow) {
  const std::vector<Life> lives = find_lives(function, widths.size(), flow);

  function.value_count = static_cast<std::uint32_t>(widths.size());

  // Births sort before deaths, so an instruction's registers never share.
  constexpr std::uint64_t death = std::uint64_t{1} << 32;
  std::vector<std::uint64_t> changes;
  for (std::uint32_t i = 0; i < lives.size(); ++i) {
    if (lives[i].start == nowhere) continue;
    changes.push_back(2 * death * lives[i].start + i);
    changes.push_back(2 * death * lives[i].end + death + i);
  }
  std::ranges::sort(changes);

  std::array<Pool, 3> pools;  // By Width.
  std::vector<std::uint32_t> slots(lives.size());
  for (const std::uint64_t change : changes) {
    const auto i = static_cast<std::uint32_t>(change);
    Pool& pool = pools[static_cast<std::size_t>(widths[i])];
    if ((change & death) != 0) {
      pool.free.push_back(slots[i]);
    } else {
      slots[i] = pool.take();
    }
  }

  constexpr std::uint32_t row = sizeof(RegisterRow);
  for (std::size_t width = 0; width < pools.size(); ++width) {
    Pool& pool = pools[width];
    pool.first_number = function.register_count;
    pool.first_offset = function.register_rows * row;
    function.register_count += pool.size;
    function.register_rows +=
        (pool.size * bytes_of(static_cast<Width>(width)) + row - 1) / row;
  }

  const auto place = [&](Operand& operand) {
    const auto width = static_cast<std::size_t>(operand.width);
    const std::uint32_t slot = slots[operand.offset];
    operand.offset = pools[width].first_offset + slot * bytes_of(operand.width);
    return pools[width].first_number + slot;
  };
  for (std::size_t i = 0; i < function.code.size(); ++i) {
    Instruction& instruction = function.code[i];
    std::size_t next = 0;
    for (RegisterUse& use : function.infos[i].registers) {
      if (use.operand.bank == Bank::frame) {
        use.value = use.operand.offset;
        use.number = place(use.operand);
      }
      if (use.role == RegisterUse::Role::guard) {
        instruction.guard = use.operand;
      } else if (next < near_operands) {
        instruction.operands[next++] = use.operand;
      }
    }
  }
  for (std::uint32_t i = 0; i < lives.size(); ++i) {
    if (!lives[i].read_before_written) continue;
    Operand operand{i, Bank::frame, widths[i]};
    place(operand);
    function.read_before_written.push_back(operand);
  }
}

}  // namespace warpsim::machine
