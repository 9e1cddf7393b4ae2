import { missingProgram } from "../../generator/verify/build/toolchain.js";
import { LANGUAGES } from "../../generator/verify/trial.js";
import { languages } from "./toolchains.js";

export default function announce(): void {
  for (const language of LANGUAGES.filter((name) => !languages.includes(name))) {
    console.warn(`${missingProgram(language)} is missing, so the tests that build ${language} are skipped.`);
  }
}
