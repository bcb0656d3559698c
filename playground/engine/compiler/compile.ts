// A program's sources to one WebAssembly module, with its PTX inside.
import type { Compiled } from "../messages.ts";
import type { Program } from "../types.ts";
import { cuda, type Half, link, plain, STANDARD } from "./commands.ts";
import { aboutLong, forReader, lack, parse, withFormatsMended } from "./diagnostics.ts";
import { type Options, optionsFrom, Unsupported } from "./flags.ts";
import { type Files, llvm, type Result } from "./llvm.ts";
import { lower } from "./lower.ts";
import { initialPages, lineTable } from "./module.ts";

const MAX_SOURCE_BYTES = 4 << 20;

export interface OwnTools {
  lowering: WebAssembly.Module;
  /** The names that a program may leave for warpsim to define, a line each. */
  imports: Uint8Array;
  precompiled: Record<Half, Uint8Array>;
}

class Failed extends Error {}

class Compilation {
  readonly messages = new Set<string>();
  readonly ptx: string[] = [];
  private files: Record<string, string>;
  private readonly options: Options;
  private readonly tools: OwnTools;
  private precompiled: boolean;

  constructor(program: Program, tools: OwnTools) {
    const clean = (text: string) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.files = Object.fromEntries(
      Object.entries(program.files).map(([name, text]) => [name, clean(text)]),
    );
    this.options = optionsFrom(program.flags);
    this.tools = tools;
    this.precompiled = this.options.standard === STANDARD;
  }

  async build(sources: string[]): Promise<Compiled["executable"]> {
    const objects: Files = {};
    for (const source of sources) {
      this.requireUsable(source);
      const result = source.endsWith(".cu")
        ? await this.bothHalves(source)
        : await this.hostOnly(source);
      objects[`${source}.o`] = result.output;
      this.messages.add(aboutLong(source, this.files[source] ?? ""));
    }
    const { output } = this.checked(
      await llvm(link(Object.keys(objects).map((name) => `./${name}`)), {
        ...objects,
        ".imports": this.tools.imports,
      }),
    );
    const { linksDeviceCode } = this.options;
    return {
      module: output,
      pages: initialPages(output),
      lines: await lineTable(output),
      linksDeviceCode,
    };
  }

  private requireUsable(source: string): void {
    if ((this.files[source]?.length ?? 0) <= MAX_SOURCE_BYTES) return;
    this.messages.add(
      `${source}:1:1: error: the file is larger than ${MAX_SOURCE_BYTES >> 20} MiB\n`,
    );
    throw new Failed();
  }

  private async bothHalves(source: string): Promise<Result> {
    const { ptx, error } = await lower(
      this.tools.lowering,
      (await this.half("device", source, ["-emit-llvm"])).output,
    );
    this.checked({ succeeded: !error, stderr: error });
    this.ptx.push(ptx);
    return this.half("host", source, ["-emit-obj", "-fcuda-include-gpubinary", ".ptx"], {
      ".ptx": `${ptx}\0`,
    });
  }

  private hostOnly(source: string): Promise<Result> {
    return this.clang(() => [...plain(this.options.standard, true), "-emit-obj"], source, {});
  }

  private half(half: Half, source: string, action: string[], extra: Files = {}): Promise<Result> {
    // The precompiled headers are the same for every architecture.
    const prefix =
      half === "device"
        ? `#undef __CUDA_ARCH__\n#define __CUDA_ARCH__ ${this.options.architecture}0\n`
        : "";
    const command = () => [
      ...cuda(half, this.options.standard),
      ...(this.precompiled
        ? ["-include-pch", ".pch", "-fno-validate-pch"]
        : ["-include", "cuda_runtime.h"]),
      ...["-include", ".prefix.h", ...action],
    ];
    return this.clang(command, source, {
      ...extra,
      ".prefix.h": prefix,
      ".pch": this.tools.precompiled[half],
    });
  }

  private async clang(command: () => string[], source: string, extra: Files): Promise<Result> {
    const attempt = () => {
      const input = source.startsWith("-") ? `./${source}` : source;
      return llvm([...command(), ...this.options.preprocessor, input, "-o", "-"], {
        ...this.files,
        ...extra,
      });
    };
    let result = await attempt();
    // A name may clash with one from a precompiled header that the program did not ask for.
    if (
      this.precompiled &&
      /error: (reference to .* is ambiguous|call to .* is ambiguous|redefinition of)[^\n]*\n(.*\n)*?\/usr\//.test(
        result.stderr,
      )
    ) {
      this.precompiled = false;
      result = await attempt();
    }
    const mended = withFormatsMended(result.stderr, this.files);
    if (result.succeeded && Object.keys(mended).length > 0) {
      this.files = { ...this.files, ...mended };
      result = await attempt();
    }
    return this.checked(result);
  }

  private checked<R extends { succeeded: boolean; stderr: string }>(result: R): R {
    // Both halves warn of the same things.
    for (const message of forReader(result.stderr).split(
      /^(?=\S.*: (?:fatal error|error|warning): )/m,
    )) {
      this.messages.add(message);
    }
    if (!result.succeeded) throw new Failed();
    return result;
  }
}

export async function compile(program: Program, tools: OwnTools): Promise<Compiled> {
  let compilation: Compilation | undefined;
  let executable: Compiled["executable"];
  let missing: string | undefined;
  try {
    compilation = new Compilation(program, tools);
    executable = await compilation.build(program.sources);
  } catch (error) {
    if (error instanceof Unsupported) missing = error.message;
    // What is left of a compiler that has run out of stack or memory.
    else if (!(error instanceof Failed))
      missing = `what it takes to compile this program (${error})`;
  }
  let messages = [...(compilation?.messages ?? [])].join("");
  missing ??= lack(parse(messages, program.files));
  if (missing) {
    messages += `note: The playground's toolchain lacks ${missing}. Build this program with nvcc, as "./book run FILE.cu" does.\n`;
  }
  return {
    failure: executable ? undefined : missing ? "unsupported" : "does not compile",
    messages,
    diagnostics: parse(messages, program.files),
    ptx: compilation?.ptx.join("\n") ?? "",
    executable,
  };
}
