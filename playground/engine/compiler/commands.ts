// The command lines of clang and the linker. The driver cannot do CUDA here, so
// these are what it would have started.

export type Half = "device" | "host";

const HOST = "wasm32-unknown-wasip1";
const DEVICE = "nvptx-nvidia-cuda";
const LIBRARIES = "/usr/lib/wasm32-wasip1";
const words = (text: string) => text.trim().split(/\s+/);

/** The program's stack takes the first 8 MiB, warpsim those up to 16, and its data the next. */
export const LAYOUT = { stack: 8 << 20, data: 16 << 20, most: 2 ** 31, firstFunction: 1 << 15 };
export const STANDARD = "c++17";

const SEARCH = words(`
  -isystem /usr/cuda -isystem /usr/include/wasm32-wasip1/c++/v1 -isystem /usr/include/c++/v1
  -isystem /usr/include/wasm32-wasip1 -isystem /usr/include`);

// A mistake must stay the mistake that it is under nvcc, for --check to find.
const COMMON = words(`
  -fgnuc-version=4.2.1 -D_GNU_SOURCE -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_SIGNAL
  -D_WASI_EMULATED_GETPID -D_WASI_EMULATED_MMAN -fcxx-exceptions -fexceptions -ferror-limit 20
  -relaxed-aliasing -fno-finite-loops -fno-strict-return -fno-delete-null-pointer-checks
  -no-enable-noundef-analysis -debug-info-kind=line-tables-only -disable-free -disable-llvm-verifier
  -Wno-c++11-narrowing -Wno-register -Wno-vla-cxx-extension -Wno-unknown-pragmas
  -Wno-reserved-user-defined-literal -Wno-pass-failed -fdiagnostics-parseable-fixits`);

// A loop must stay a loop, or its accesses would be counted differently.
const FOR_DEVICE = words(`
  -triple ${DEVICE} -aux-triple ${HOST} -fcuda-is-device -target-cpu sm_90 -target-feature +ptx80
  -O3 -ffp-contract=fast -mllvm -disable-loop-idiom-all -mllvm -replexitval=never
  -mllvm -pick-merged-source-locations -fforce-enable-int128`);

const FOR_HOST = words(`
  -triple ${HOST} -O1 -ffp-contract=off -fvisibility=hidden -ffunction-sections -fdata-sections
  -discard-value-names -exception-model=wasm -target-feature +exception-handling -mllvm -wasm-enable-eh`);

// With no instructions for it, a copy is a call that host/accesses.cpp can see.
// The clean-ups that prepare exceptions would turn such calls in a catch block into traps.
const WATCHED = words(`
  -fsanitize-coverage-type=1 -fsanitize-coverage-trace-loads -fsanitize-coverage-trace-stores
  -target-feature -bulk-memory -target-feature -bulk-memory-opt -mllvm -disable-cleanups`);

export function cuda(half: Half, standard = STANDARD): string[] {
  return [
    ...words(`clang -cc1 -x cuda -std=${standard} -target-sdk-version=13.0`),
    ...["-isystem", "/usr/include/cuda_wrappers", ...SEARCH, ...COMMON],
    ...(half === "device" ? FOR_DEVICE : [...FOR_HOST, ...WATCHED, "-aux-triple", DEVICE]),
  ];
}

export function precompile(half: Half): string[] {
  return [
    ...cuda(half),
    ...words("-emit-pch -fpch-instantiate-templates /usr/host/precompiled.h -o -"),
  ];
}

export function plain(standard: string, isWatched: boolean): string[] {
  const language = ["clang", "-cc1", "-x", "c++", `-std=${standard}`];
  return [...language, ...SEARCH, ...COMMON, ...FOR_HOST, ...(isWatched ? WATCHED : [])];
}

/** The files of host/ that every program is linked with. */
export const LINKED_IN = ["start", "absent", "accesses", "random", "throws"];

export function link(objects: string[]): string[] {
  return [
    ...words(`wasm-ld -m wasm32 ${LIBRARIES}/crt1-command.o -L${LIBRARIES}`),
    ...objects,
    ...LINKED_IN.map((name) => `/usr/lib/${name}.o`),
    ...words(`
      -lc++ -lc++abi -lunwind
      -lc-printscan-long-double -lwasi-emulated-process-clocks -lwasi-emulated-signal
      -lwasi-emulated-getpid -lwasi-emulated-mman -lc /usr/lib/${HOST}/libclang_rt.builtins.a
      --wrap=__main_void --wrap=abort --wrap=memcpy --wrap=memmove --wrap=memset
      --wrap=pthread_create --allow-undefined-file=.imports
      --import-memory --import-table --table-base=${LAYOUT.firstFunction} --stack-first
      -z stack-size=${LAYOUT.stack} --global-base=${LAYOUT.data} --max-memory=${LAYOUT.most}
      --export=__heap_end -o -`),
  ];
}
