import type { Answer } from "./messages.ts";

/** Makes this script a worker that answers requests. */
export function serve<Request, Result>(
  handle: (request: Request) => Promise<Result | undefined>,
): void {
  globalThis.onmessage = ({ data }) => {
    handle(data).then(
      (result) => result && answer({ result }),
      (error) => answer({ error: String(error) }),
    );
  };
}

export function answer<Result>(message: Answer<Result>): void {
  (globalThis.postMessage as (message: unknown) => void)(message);
}
