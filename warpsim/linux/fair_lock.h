#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

namespace warpsim::on_linux {

// A thread that waits for the device runs it, and lets go of the lock between
// slices; with std::mutex it would win it straight back, and starve a thread
// whose call the device is waiting for. Taking strict turns would switch
// threads at every call, so a thread gives way only once it has had a while.
class FairLock {
 public:
  void lock() {
    is_wanted_here_ = true;
    if (mutex_.try_lock()) {
      if (waiting_ == 0 || Clock::now() - handed_over_ < turn) return;
      const unsigned before = handovers_;
      mutex_.unlock();
      handovers_.wait(before);
    }
    ++waiting_;
    mutex_.lock();
    --waiting_;
    handed_over_ = Clock::now();
    ++handovers_;
    handovers_.notify_all();
  }

  bool try_lock() { return mutex_.try_lock(); }

  void unlock() {
    mutex_.unlock();
    is_wanted_here_ = false;
  }

  // True in a signal handler that has interrupted a call, and must not lock.
  static bool would_deadlock() { return is_wanted_here_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds turn{1};

  static inline thread_local bool is_wanted_here_ = false;
  std::mutex mutex_;
  std::atomic<unsigned> waiting_ = 0, handovers_ = 0;
  Clock::time_point handed_over_;
};

}  // namespace warpsim::on_linux
