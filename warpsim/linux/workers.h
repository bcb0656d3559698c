#pragma once

#include <atomic>
#include <functional>

namespace warpsim::on_linux {

// Threads that share out a machine's blocks. They start when first needed and
// last as long as the process, so this object must too.
class Workers {
 public:
  // One for each core that the process may use, or WARPSIM_THREADS.
  Workers();

  unsigned count() const { return count_; }
  // Calls work(0) on this thread, and the rest on the others.
  void run(const std::function<void(unsigned)>& work);

 private:
  [[noreturn]] void serve(unsigned index);

  unsigned count_;
  const std::function<void(unsigned)>* work_ = nullptr;
  std::atomic<unsigned> round_ = 0;
  std::atomic<unsigned> unfinished_ = 0;
};

// A detached thread that leaves signals to the program's own threads.
void start_thread(std::function<void()> body);

}  // namespace warpsim::on_linux
