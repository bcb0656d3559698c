// The tools travel as gzipped tar files, which a manifest lists.
import { parseTar } from "nanotar";

export interface Part {
  file: string;
  bytes: number;
}

export interface Manifest {
  version: 1;
  /** Changes with anything that the precompiled headers depend on. */
  edition: string;
  /** The workers' scripts and warpsim. */
  engine: Part;
  /** clang and all that it reads. */
  compiler: Part[];
}

export type Bytes = Uint8Array<ArrayBuffer>;
export type Contents = Map<string, Bytes>;

export async function unpack(archives: Blob[]): Promise<Contents> {
  const contents: Contents = new Map();
  for (const archive of archives) {
    const stream = archive.stream().pipeThrough(new DecompressionStream("gzip"));
    for (const entry of parseTar(await new Response(stream).arrayBuffer())) {
      if (entry.type === "file")
        contents.set(entry.name, (entry.data ?? new Uint8Array()) as Bytes);
    }
  }
  return contents;
}

export function member(contents: Contents, name: string): Bytes {
  const bytes = contents.get(name);
  if (!bytes) throw new Error(`the tools lack ${name}`);
  return bytes;
}

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
export const bytesOf = (text: string): Bytes => new TextEncoder().encode(text);
