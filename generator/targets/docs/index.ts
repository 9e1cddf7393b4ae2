import type { Target } from "../target.js";
import { catalogueOf } from "./catalogue.js";
import { markdownFiles } from "./markdown.js";

/** The contract, for people to read. */
export const docs: Target = ({ model, contract, output }) => markdownFiles(catalogueOf(model, contract), output);
