// The tools travel as gzipped files, which a manifest lists.
import { parseTar } from "nanotar";

export interface Part {
  file: string;
  bytes: number;
}

export interface Manifest {
  version: 1;
  /** Changes with anything that the precompiled headers depend on. */
  edition: string;
  parts: {
    /** A tar file of the workers' scripts, warpsim and the lowering. */
    engine: Part;
    /** A tar file of the headers and the libraries. */
    usr: Part;
    /** A WebAssembly module with clang and the linker. */
    llvm: Part;
  };
}

export type Bytes = Uint8Array<ArrayBuffer>;
export type Contents = Record<string, Bytes>;

export const unzipped = (archive: Blob): Promise<Blob> =>
  new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).blob();

export async function filesOf(tar: Blob): Promise<Contents> {
  const files = parseTar(await tar.arrayBuffer()).filter(({ type }) => type === "file");
  return Object.fromEntries(files.map(({ name, data }) => [name, (data as Bytes) ?? bytesOf("")]));
}

export function member(contents: Contents, name: string): Bytes {
  const bytes = contents[name];
  if (!bytes) throw new Error(`the tools lack ${name}`);
  return bytes;
}

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
export const bytesOf = (text: string): Bytes => new TextEncoder().encode(text);
