// Linked into a grader with --wrap=main and --wrap=exit. The file WITNESS is
// left behind only if the grader's main returned 0, and nothing overruled it.
#include <fcntl.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

int __real_main(int argc, char** argv, char** environment);
[[noreturn]] void __real_exit(int status);

int __wrap_main(int argc, char** argv, char** environment) {
  const int status = __real_main(argc, argv, environment);
  if (status == 0) close(creat(WITNESS, 0600));
  return status;
}

[[noreturn]] void __wrap_exit(int status) {
  unlink(WITNESS);
  __real_exit(status);
}
}
// NOLINTEND(bugprone-reserved-identifier)
