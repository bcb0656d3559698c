// One half of a program: its PTX, or the WebAssembly module of its host code.
import { textOf } from "../archive.ts";
import type { CompiledHalf, Compiler } from "../messages.ts";
import type { Files } from "../system.ts";
import type { Program } from "../types.ts";
import { cuda, type Half, link, plain, STANDARD } from "./commands.ts";
import { aboutLong, forReader, withFormatsMended } from "./diagnostics.ts";
import { type Options, optionsFrom, Unsupported } from "./flags.ts";
import { initialPages, lineTable } from "./module.ts";
import { execute, type Llvm, type Result } from "./toolchain.ts";

const MAX_SOURCE_BYTES = 4 << 20;
const CLASH = /error: (.* is ambiguous|redefinition of)[\s\S]*^\/usr\//m;

interface OwnTools extends Pick<Compiler, "lowering" | "imports"> {
  llvm: Llvm;
  precompiled: Uint8Array;
}

class Failed extends Error {}

class Compilation {
  private files: Record<string, string>;
  private readonly sources: string[];
  private readonly options: Options;
  private readonly tools: OwnTools;
  private readonly messages: string[];
  private usesPrecompiled: boolean;

  constructor(program: Program, tools: OwnTools, messages: string[]) {
    const clean = (text: string) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.files = Object.fromEntries(
      Object.entries(program.files).map(([name, text]) => [name, clean(text)]),
    );
    this.sources = program.sources;
    this.options = optionsFrom(program.flags);
    this.tools = tools;
    this.messages = messages;
    this.usesPrecompiled = this.options.standard === STANDARD;
    for (const [name, text] of Object.entries(this.files)) {
      if (text.length <= MAX_SOURCE_BYTES) continue;
      this.checked({
        succeeded: false,
        stderr: `${name}:1:1: error: the file is larger than ${MAX_SOURCE_BYTES >> 20} MiB\n`,
      });
    }
  }

  /** A text for each source; empty for one that is only C++. */
  async device(): Promise<string[]> {
    // The precompiled headers are the same for every architecture.
    const prefix = `#undef __CUDA_ARCH__\n#define __CUDA_ARCH__ ${this.options.architecture}0\n`;
    const action = ["-include", ".prefix.h", "-emit-llvm", "-o", "-"];
    const units = this.sources.map(() => "");
    for (const [index, source] of this.sources.entries()) {
      if (!source.endsWith(".cu")) continue;
      const { stdout } = await this.clang("device", source, action, { ".prefix.h": prefix });
      const process = { command: ["lowering"], stdin: stdout, root: new Map() };
      units[index] = textOf(this.checked(await execute(this.tools.lowering, process)).stdout);
    }
    return units;
  }

  async host(): Promise<CompiledHalf["executable"]> {
    const objects: Files = {};
    for (const [index, source] of this.sources.entries()) {
      // In place of its device code, a file holds that code's number.
      const action = ["-emit-obj", "-fcuda-include-gpubinary", ".unit", "-o", "-"];
      const { stdout } = await this.clang("host", source, action, { ".unit": `${index}\0` });
      objects[`${source.replaceAll("/", "_")}.${index}.o`] = stdout;
      this.messages.push(aboutLong(source, this.files[source] ?? ""));
    }
    const { stdout } = this.checked(
      await this.tools.llvm(link(Object.keys(objects).map((name) => `./${name}`)), {
        ...objects,
        ".imports": this.tools.imports,
      }),
    );
    const { linksDeviceCode } = this.options;
    return {
      module: stdout,
      pages: initialPages(stdout),
      lines: await lineTable(stdout, this.tools.llvm),
      linksDeviceCode,
    };
  }

  private async clang(half: Half, source: string, action: string[], extra: Files): Promise<Result> {
    const { standard, preprocessor } = this.options;
    const attempt = () => {
      const headers = this.usesPrecompiled
        ? ["-include-pch", ".pch", "-fno-validate-pch"]
        : ["-include", "cuda_runtime.h"];
      const language = source.endsWith(".cu")
        ? [...cuda(half, standard), ...headers]
        : plain(standard, true);
      const input = source.startsWith("-") ? `./${source}` : source;
      return this.tools.llvm([...language, ...action, ...preprocessor, input], {
        ...this.files,
        ...extra,
        ".pch": this.tools.precompiled,
      });
    };
    let result = await attempt();
    // A name may clash with one from a precompiled header that the program did not ask for.
    if (this.usesPrecompiled && CLASH.test(result.stderr)) {
      this.usesPrecompiled = false;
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
    this.messages.push(
      ...forReader(result.stderr).split(/^(?=\S.*: (?:fatal error|error|warning): )/m),
    );
    if (!result.succeeded) throw new Failed();
    return result;
  }
}

export async function compile(
  half: Half,
  program: Program,
  tools: OwnTools,
): Promise<CompiledHalf> {
  const messages: string[] = [];
  try {
    const compilation = new Compilation(program, tools, messages);
    return half === "device"
      ? { messages, units: await compilation.device() }
      : { messages, executable: await compilation.host() };
  } catch (error) {
    if (error instanceof Failed) return { messages };
    // Anything else is what is left of a compiler that has run out of stack or memory.
    return {
      messages,
      missing:
        error instanceof Unsupported
          ? error.message
          : `what it takes to compile this program (${error})`,
    };
  }
}
