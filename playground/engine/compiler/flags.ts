// nvcc's flags, in clang's terms.
import { STANDARD } from "./commands.ts";

export class Unsupported extends Error {}

export interface Options {
  preprocessor: string[];
  standard: string;
  architecture: number;
  linksDeviceCode: boolean;
}

// Device code is always optimised and always has its lines.
const WITHOUT_EFFECT =
  /^(-O\d|-[gGw]|-lineinfo|--generate-line-info|--?cudart=\w+|--?(expt-)?(extended-lambda|relaxed-constexpr)|-lm|--?Werror=.*|-Wno-[\w-]+)$/;

export function optionsFrom(flags: string[]): Options {
  const options: Options = {
    preprocessor: [],
    standard: STANDARD,
    architecture: 90,
    linksDeviceCode: false,
  };
  for (const rest = [...flags]; rest.length > 0; ) {
    let flag = rest.shift() ?? "";
    if (/^-[DUI]$/.test(flag)) flag += rest.shift() ?? "";
    if (/^--?(std|arch|cudart|rdc)$/.test(flag)) flag += `=${rest.shift()}`;
    const value = flag.slice(flag.indexOf("=") + 1);
    if (/^-[DUI]./.test(flag)) options.preprocessor.push(flag);
    else if (/^--?std=c\+\+(11|14|17|20)$/.test(flag))
      options.standard = value === "c++20" ? value : STANDARD;
    else if (/^--?arch=(sm|compute)_\d+$/.test(flag))
      options.architecture = Number(value.split("_")[1]);
    else if (/^--?rdc=(true|false)$/.test(flag)) options.linksDeviceCode = value === "true";
    else if (!WITHOUT_EFFECT.test(flag)) throw new Unsupported(`nvcc's flag ${flag}`);
  }
  return options;
}
