// @yowasp/clang fetches its files itself. Here it finds them in memory, and the
// network is out of its reach. Whatever bundles it must give it an import.meta.url that is no file's.
import { type Contents, member } from "../archive.ts";

export const contents: Contents = new Map();

globalThis.fetch = async (url) => {
  const name = String(url).split("/").at(-1) ?? "";
  const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  const response = new Response(member(contents, name), { headers: { "content-type": type } });
  contents.delete(name);
  return response;
};
