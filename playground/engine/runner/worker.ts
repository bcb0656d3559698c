// The worker that runs one program, and is then thrown away.
import type { Ending, RunRequest } from "../messages.ts";
import { serve } from "../serve.ts";
import { Run } from "./run.ts";

serve<RunRequest, Ending>(async (request) => void (await new Run(request).perform()));
