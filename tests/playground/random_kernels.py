"""Writes a program of random kernels, each of which prints a digest of what it computed.

Nothing in one is undefined or racy, so two right compilers must agree on every bit.
"""

import random

INTEGERS = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"]
# A narrow or signed value is widened first, so that nothing can overflow.
EXPRESSIONS = [
    *(f"(u32({{a}}) {sign} u32({{b}}))" for sign in "+-*&|^"),
    *(f"(u64({{a}}) {sign} u64({{b}}))" for sign in "+-*&|^"),
    *(f"({{t}}({{a}}) {sign} {{t}}({{b}}))" for sign in ("<", "<=", "==", "!=")),
    *(f"({{t}}({{a}}) {sign} {{t}}((u32({{b}}) & 63) + 1))" for sign in "/%"),
    *(f"({{t}}({{a}}) {sign} {{t}}({{n}}))" for sign in "/%"),
    "(u32({a}) << (u32({b}) & 31))",
    "(u64({a}) << (u32({b}) & 63))",
    "({t}({a}) >> (u32({b}) & 7))",
    "(i64({a}) >> (u32({b}) & 63))",
    "(u32({a}) << {n} | u32({a}) >> (32 - {n}))",
    "(u32({a}) & 1 ? {t}({b}) : {t}({c}))",
    "(u32({a}) & 2 && u32({b}) & 4 || !(u32({c}) & 8))",
    "{t}({a})",
    "min(i32({a}), i32({b}))",
    "max(u64({a}), u64({b}))",
    "abs(i16({a}))",
    "__popc(u32({a}))",
    "__clzll(i64({a}))",
    "__ffs(i32({a}))",
    "__brev(u32({a}))",
    "__umulhi(u32({a}), u32({b}))",
    "__byte_perm(u32({a}), u32({b}), u32({c}) & 0x7777)",
    "i32(__fmul_rn(i16({a}), 0.37f))",
    "i64(floor(__ddiv_rn(i32({a}), {n})))",
    "__float_as_uint(fmaf(i32({a}), u16({b}), i64({c})))",
    "__float_as_uint(sqrtf(u32({a})))",
    "(float(i32({a})) > double(i16({b})))",
    "own[u32({a}) % 6]",
    "table[u32({a}) % 7]",
    "in[u32({a}) % total]",
    "reinterpret_cast<const i8*>(in)[u32({a}) % total]",
    "fold(mixed({a}, {b}))",
    "nested(u32({a}) & 3, {b})",
]
# These may stand anywhere; `{body}` is more of them.
STATEMENTS = [
    *["{v} = {a};"] * 4,
    "{v} ^= {a};",
    "own[u32({a}) % 6] = {b};",
    "record = mixed({a}, {b});",
    "record.bits = u32({a}); record.low = {b};",
    "atomicAdd(&sums[u32({a}) % 4], u64({b}));",
    "*(u32({a}) & 1 ? &own[2] : &cells[t]) += u32({b});",
]
BLOCKS = [
    "if (u32({a}) & 1) {{ {body} }}",
    "if (u32({a}) % 3) {{ {body} }} else {{ {other} }}",
    "for (u32 k = 0, n = u32({a}) % 6; k < n; ++k) {{ {v} ^= k; {body} }}",
    "for (u32 k = 0; k < 4; ++k) {{ if (u32({a}) & 1) continue; {body} if (u32({b}) & 2) break; }}",
    "switch (u32({a}) % 5) {{ case 0: {body} case 2: {other} break; case 3: {v} = {b}; }}",
]
# Every thread must reach these.
COLLECTIVES = [
    "{v} = __shfl_sync(~0u, u64({a}), u32({b}) & 31);",
    "{v} = __shfl_xor_sync(~0u, u32({a}), {n});",
    "{v} = __ballot_sync(~0u, u32({a}) & 1);",
    "{v} = __syncthreads_count(u32({a}) & 1);",
    "cells[t] = {a}; __syncthreads(); {v} = cells[u32({b}) % threads]; __syncthreads();",
]
PRELUDE = """#include <cstdio>
using u8 = unsigned char; using u16 = unsigned short; using u32 = unsigned;
using i8 = signed char; using i16 = short; using i32 = int;
using u64 = unsigned long long; using i64 = long long;
constexpr u32 threads = 64, total = 2 * threads;
__constant__ short table[7] = {3, -141, 5926, -5, 358, 9793, -23846};
struct Record { i8 low; u64 wide; u32 bits : 11; float2 pair; };
__device__ __noinline__ Record mixed(u64 a, u64 b) {
  return {i8(a), a * 31 + b, u32(b) & 2047, {float(i16(a)), float(u8(b))}};
}
__device__ u64 fold(Record r) { return r.wide + r.low + r.bits + i32(r.pair.x - r.pair.y); }
__device__ u32 nested(u32 n, u32 x) { return n ? nested(n - 1, x * 3) ^ nested(n - 1, ~x) + n : x; }

void print_digest(int number, void (*kernel)(const u32*, u64*, u64*)) {
  u32* in; u64* out;
  cudaMallocManaged(&in, total * sizeof *in);
  cudaMallocManaged(&out, (total + 4) * sizeof *out);
  for (u32 i = 0; i < total; ++i) in[i] = i % 9 ? (i + number) * 2654435761u : 0u - i % 2;
  for (u32 i = 0; i < 4; ++i) out[total + i] = 0;
  kernel<<<2, threads>>>(in, out, out + total);
  const int status = cudaDeviceSynchronize();
  u64 digest = 0;
  for (u32 i = 0; i < total + 4; ++i) digest = digest * 1099511628211ull + out[i];
  printf("kernel %d: %d %016llx\\n", number, status, digest);
  cudaFree(in); cudaFree(out);
}
"""


class Writer(random.Random):
    def fill(self, template, depth, **more):
        operands = {name: self.expression(depth) for name in "abc" if f"{{{name}}}" in template}
        variable = f"v{self.randrange(len(INTEGERS))}"
        kind, small = self.choice(INTEGERS), self.randint(1, 31)
        return template.format(**operands, **more, v=variable, t=kind, n=small)

    def expression(self, depth):
        if depth > 0 and self.random() < 0.8:
            return self.fill(self.choice(EXPRESSIONS), depth - 1)
        return self.fill(self.choice([*["{v}"] * 5, "t", f"{self.getrandbits(32)}u"]), 0)

    def statements(self, depth):
        return " ".join(self.statement(depth) for _ in range(self.randint(1, 2)))

    def statement(self, depth):
        if depth == 0 or self.random() < 0.6:
            return self.fill(self.choice(STATEMENTS), 2)
        body, other = self.statements(depth - 1), self.statements(depth - 1)
        return self.fill(self.choice(BLOCKS), 1, body=body, other=other)

    def kernel(self, number):
        lines = [
            f"__global__ void kernel{number}(const u32* in, u64* out, u64* sums) {{",
            "__shared__ u32 cells[threads];",
            "const u32 t = threadIdx.x, i = blockIdx.x * threads + t;",
            "u32 own[6] = {t, 1, in[i]}; Record record = mixed(t, i); cells[t] = i;",
            *(
                f"{kind} v{k} = in[(i * {2 * k + 1}) % total] * 0x100000003ull;"
                for k, kind in enumerate(INTEGERS)
            ),
        ]
        for _ in range(10):
            is_collective = self.random() < 0.2
            lines.append(
                self.fill(self.choice(COLLECTIVES), 1) if is_collective else self.statement(2)
            )
        lines.append("u64 all = fold(record) + cells[t];")
        lines += [f"all = all * 1000003 + v{k};" for k in range(len(INTEGERS))]
        return "\n  ".join([*lines, "for (u32 x : own) all = all * 33 + x;", "out[i] = all; }\n"])


def program(seed, kernels):
    writer = Writer(seed)
    calls = "".join(f"  print_digest({k}, kernel{k});\n" for k in range(kernels))
    return PRELUDE + "".join(map(writer.kernel, range(kernels))) + f"int main() {{\n{calls}}}\n"
