#include "launcher/child.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "linux/journal.h"

namespace warpsim::launcher {
namespace {

[[noreturn]] void become(const std::string& program,
                         std::vector<std::string>& arguments) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // SIGKILL cannot be passed on by hand.
  std::vector<char*> words(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  execv(program.c_str(), words.data());
  const int error = errno;
  std::fprintf(stderr, "warpsim: cannot run %s: %s%s\n", program.c_str(),
               std::strerror(error),
               program.ends_with(".cu")
                   ? ". Compile it first: nvcc -arch=compute_80 -cudart shared"
                   : "");
  _exit(on_linux::exit_cannot_go_on);
}

}  // namespace

Ending run_child(const std::string& program,
                 std::vector<std::string> arguments) {
  sigset_t awaited, before;
  sigemptyset(&awaited);
  for (const int signal :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2}) {
    sigaddset(&awaited, signal);
  }
  std::signal(SIGCHLD,
              SIG_DFL);  // If it were ignored, the status would be lost.
  sigprocmask(SIG_BLOCK, &awaited, &before);
  const pid_t child = fork();
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    become(program, arguments);
  }

  int status = 0;
  while (waitpid(child, &status, WNOHANG) != child) {
    siginfo_t sent{};
    const int signal = sigwaitinfo(&awaited, &sent);
    // The terminal signals the whole process group, the child included.
    if (signal > 0 && signal != SIGCHLD && sent.si_code != SI_KERNEL) {
      kill(child, signal);
    }
  }
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.status = WEXITSTATUS(status)};
}

void die_by(int signal) {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);  // Ours would overwrite the program's.
  std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::raise(signal);
  _exit(128 + signal);
}

}  // namespace warpsim::launcher
