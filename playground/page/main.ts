// What warpbook/static-playground/playground.js calls, once the reader has asked for it.

import "./styles/colours.css";
import "./styles/controls.css";
import "./styles/editor.css";
import "./styles/results.css";
import "./styles/layout.css";

export { openProgram } from "./dialog.ts";
export { openExercise } from "./exercise.ts";
export { openPlayground } from "./playground.ts";
