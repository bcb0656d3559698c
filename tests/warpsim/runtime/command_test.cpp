// The warpsim command, used as a reader would use it.
#include "command.h"

#include <catch2/catch_test_macros.hpp>

namespace {

// Each of `words` must be on stderr.
Outcome expect(const std::string& script, int status,
               std::initializer_list<const char*> words = {}) {
  Outcome outcome = shell(script);
  INFO(script << "\nstdout: " << outcome.out.substr(0, 999)
              << "\nstderr: " << outcome.err);
  CHECK(outcome.status == status);
  for (const char* word : words) {
    INFO(word);
    CHECK(outcome.err.find(word) != std::string::npos);
  }
  return outcome;
}

std::string output(const std::string& script) {
  const Outcome outcome = expect(script, 0);
  CHECK(outcome.err == "");
  return outcome.out;
}

}  // namespace

TEST_CASE("everything after the program is the program's") {
  CHECK(output("warpsim --seed 1 printf '%s|' --check -- '' 'a b' [x,y] -h") ==
        "--check|--||a b|[x,y]|-h|");
  CHECK(output("warpsim -- echo --seed") == "--seed\n");
  CHECK(output("echo in | warpsim cat") == "in\n");
  expect("warpsim sh -c 'exit 42'", 42);
  expect("warpsim sh -c 'kill -TERM $$'", 128 + 15);
}

TEST_CASE("mistakes on the command line are refused") {
  expect("warpsim", 87, {"PROGRAM"});
  expect("warpsim --chek true", 87, {"--chek"});
  expect("warpsim --budget 0 true", 87, {"--budget"});
  expect("warpsim --seed -1 true", 87, {"--seed"});
  expect("warpsim --device-count 17 true", 87, {"--device-count"});
  expect("warpsim --schedule fast true", 87, {"lockstep"});
  expect("warpsim --trace-block 1 true", 87, {"--trace"});
  expect("warpsim --device a100 true", 87, {"a100", "gtx280"});
  expect("warpsim --device no.json true", 87, {"cannot read no.json"});
  expect("warpsim --trace no/t.json true", 87, {"cannot write no/t.json"});
  expect("warpsim absent", 87, {"absent", "PATH"});
  expect("touch a.cu; warpsim a.cu", 87, {"a.cu", "nvcc"});
}

TEST_CASE("programs that cannot be simulated are refused, with the way out") {
  expect("warpsim packed_static", 87, {"statically linked", "-cudart shared"});
  expect("warpsim sh -c 'packed_static; true'", 87, {"statically linked"});
  expect("warpsim packed_native", 87, {"no PTX", "-arch=compute_80"});
  expect(R"(sed s/libcudart.so.13/libcudart.so.12/g "$PROGRAMS/packed" >old
            warpsim old)",
         87, {"libcudart.so.12", "CUDA 13"});
  expect(R"(head -c 999 "$PROGRAMS/packed" >part; warpsim part)", 87,
         {"part", "truncated"});
  expect("warpsim scenarios uses_a_texture", 87,
         {"cudaMallocArray", "textures"});
  expect("warpsim scenarios uses_a_conditional_node", 87,
         {"cudaGraphConditionalHandleCreate", "conditional nodes"});
}

TEST_CASE("device code is found however it is packed") {
  for (const std::string name : {"packed", "packed_plain", "packed_linked"}) {
    CHECK(output("warpsim " + name) == "greeted 42\ntarget 800\n");
  }
  CHECK(output("warpsim packed_targets") == "greeted 42\ntarget 900\n");
  CHECK(output("warpsim --device geforce-940m packed_targets") ==
        "greeted 42\ntarget 750\n");
}

TEST_CASE("it works when moved, and where NVIDIA's library is not found") {
  CHECK(output(R"(mkdir bin lib; cp "$WARPSIM_BIN/warpsim" bin
                  cp -r "$WARPSIM_BIN/../lib/warpsim" lib
                  cp "$PROGRAMS/packed" 'a program'
                  bin/warpsim './a program')") == "greeted 42\ntarget 800\n");
  CHECK(output(R"(warpsim /lib64/ld-linux-x86-64.so.2 --inhibit-cache \
                  --inhibit-rpath '' "$PROGRAMS/packed")") ==
        "greeted 42\ntarget 800\n");
  expect(R"(mkdir bin; cp "$WARPSIM_BIN/warpsim" bin; bin/warpsim true)", 87,
         {"is missing"});
}

TEST_CASE("a kernel that never ends is stopped") {
  const Outcome stopped =
      expect("warpsim --budget 10000 scenarios never_ends", 87,
             {"endings.cu:", "in spin(", "thread (0,0,0)", "--budget"});
  CHECK(stopped.out == "spinning\n");
  // With job control a background job does not ignore SIGINT.
  const std::string started =
      "set -m; mkfifo pipe; warpsim --budget 999999999999 scenarios never_ends "
      "2>pipe & read <pipe; ";
  expect(started + "kill -INT $!; wait $!", 128 + 2);
  expect(started + "kill -TERM $!; wait $!", 128 + 15);
  expect("warpsim --budget 999999999999 scenarios exits_from_a_signal_handler",
         3);
}

TEST_CASE("faults and kernels are gathered from child processes") {
  expect("warpsim scenarios leaves_work_queued", 0);
  expect("warpsim --check sh -c 'scenarios leaves_work_queued; true'", 86);
  CHECK(expect("warpsim --summary s.json sh -c 'scenarios leaves_work_queued; "
               "scenarios uses_a_conditional_node'; s=$?; tr -d ' \\n' "
               "<s.json; exit $s",
               87)
            .out ==
        R"x({"device":"NVIDIAH10080GBHBM3","kernels":["voidracy<int>(int*)",)x"
        R"x("number_lines()"],"version":1})x");
}

TEST_CASE("the lines that ran are reported, and no others") {
  // packed.cu: greet is on line 10, and inlined at 15 into a kernel that runs
  // from 13 to 18. Lines 7 and 22 are a dropped declaration and the host's
  // launch.
  const std::string lines = output(
      "rm -f l.json; warpsim --lines l.json packed >/dev/null; "
      "warpsim --lines l.json scenarios makes_no_call; cat l.json");
  CHECK(lines.ends_with(R"(/packed.cu":[10,13,15,16,18]},"version":1}
{"lines":{},"version":1}
)"));
}

TEST_CASE("checks and a trace can be had together, even of nothing") {
  const std::string both =
      "warpsim --check-json c.json --trace t.json scenarios ";
  expect(both +
             "leaves_work_queued; [ $? = 86 ] && grep -q racy c.json && "
             "grep -q racy t.json",
         0);
  expect(
      both +
          "makes_no_call && grep -q version c.json && grep -q version t.json",
      0);
}

TEST_CASE("a full printf buffer loses its oldest lines") {
  CHECK(output("warpsim scenarios prints_too_much | sed -n '1p;$p;$='") ==
        "512\n2559\n2048\n");
  expect("warpsim --check scenarios prints_too_much", 86, {"512"});
}

TEST_CASE("a profile sets what the program sees") {
  CHECK(output("warpsim scenarios shows_placement | cut -c15- | xargs") ==
        "124 125 126 127\n");
  CHECK(output("warpsim --device geforce-940m scenarios shows_placement | "
               "cut -c15- | xargs") == "0 1 2 0\n");
  expect("warpsim --device gtx280 scenarios shows_placement", 87, {"printf"});
  CHECK(output(R"(echo '{"version": 1, "name": "Mine", "extends": "h100",
    "figures": [{"source": "me", "values": {"MultiProcessorCount": 7}}]}' >m.json
    warpsim --device m.json sh -c 'cd /; scenarios names_the_device')") ==
        "Mine: 7 SMs\n");
}

TEST_CASE("CUDA_VISIBLE_DEVICES picks and orders the devices") {
  const auto seen = [](const std::string& list) {
    return expect("CUDA_VISIBLE_DEVICES=" + list +
                      " warpsim --device-count 3 scenarios lists_devices",
                  0)
        .out;
  };
  CHECK(seen("2,0") == "warpsim 2\nwarpsim 0\n");
  CHECK(seen("1,7,0") == "warpsim 1\n");
  CHECK(seen("GPU-77617270-7369-6d20-31") == "warpsim 1\n");
  for (const char* list : {"", "-1", "GPU-7761"}) {
    CHECK(seen(list) == "cudaErrorNoDevice\n");
  }
}

TEST_CASE("a call from a later CUDA is named as such") {
  expect(R"(sed s/cudaFuncGetAttributes/cudaFuncGetSomethings/g \
              "$PROGRAMS/packed" >later; chmod +x later; warpsim later)",
         87, {"cudaFuncGetSomethings", "later CUDA"});
  expect("warpsim sh -c 'exit 127'", 127);
}

TEST_CASE("registers come from ptxas or a cubin, or are said to be assumed") {
  CHECK(output("warpsim scenarios needs_registers") ==
        "cudaErrorLaunchOutOfResources\n");
  const std::string no_ptxas = "WARPSIM_PTXAS=/absent warpsim ";
  CHECK(expect(no_ptxas + "scenarios needs_registers", 0,
               {"assuming that hungry", "32 registers"})
            .out == "cudaSuccess\n");
  output(no_ptxas + "packed_targets");
  output(no_ptxas + "scenarios leaves_work_queued");
}

TEST_CASE("ptxas's answers are kept, and a damaged one is replaced") {
  CHECK(output(R"(run() { warpsim scenarios needs_registers; }
    run; entry=$(echo .cache/warpsim/*/*)
    echo 8 0 end >$entry; run; CUDA_CACHE_DISABLE=1 run
    printf 8 >$entry; run; grep -c end $entry
    XDG_CACHE_HOME=/dev/null run)") ==
        "cudaErrorLaunchOutOfResources\ncudaSuccess\ncudaErrorLaunchOutOfResour"
        "ces\n"
        "cudaErrorLaunchOutOfResources\n1\ncudaErrorLaunchOutOfResources\n");
}

TEST_CASE("mistakes end as they do beside a GPU") {
  expect("warpsim scenarios fails_an_assertion", 0,
         {": void insist(int): block: [0,0,0], thread: [2,0,0] Assertion "
          "`threadIdx.x != n` failed.\n"});
  expect("warpsim scenarios follows_device_pointer", 128 + 11,
         {"host code touched device memory", "cudaMemcpy"});
  expect("warpsim scenarios forks_after_a_call", 0);
}

TEST_CASE("CUDA_LAUNCH_BLOCKING makes a launch wait") {
  CHECK(output("warpsim scenarios forgets_to_wait") == "");
  CHECK(output("CUDA_LAUNCH_BLOCKING=1 warpsim scenarios forgets_to_wait") ==
        "0\n");
}

TEST_CASE("every symbol of NVIDIA's library exists, and no other") {
  CHECK(output(R"(list() { nm -D --defined-only "$1" | cut -c20- | sort; }
                  diff <(list ")" REAL_CUDART R"(") <(list ")" OUR_CUDART
               R"("))") == "");
}
