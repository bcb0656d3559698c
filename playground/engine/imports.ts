/** Emscripten's libraries import calls for files and time zones, which nothing here reaches. */
export function withStubs(
  module: WebAssembly.Module,
  given: WebAssembly.Imports,
): WebAssembly.Imports {
  const imports = { ...given };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const stub = () => {
      if (name !== "emscripten_notify_memory_growth") throw new Error(`the page has no ${name}`);
    };
    imports[from] = { [name]: stub, ...imports[from] };
  }
  return imports;
}
