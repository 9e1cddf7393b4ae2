#!/usr/bin/env node
// The command itself is built. A package manager that skipped the build would otherwise leave no command, and no reason.
import { existsSync } from "node:fs";

const command = new URL("dist/tercet.js", import.meta.url);
if (existsSync(command)) {
  await import(command.href);
} else {
  console.error("This copy of Tercet has not been built. In a checkout, run `npm ci`.");
  console.error(
    "From a git URL, Yarn 1 and --ignore-scripts skip the build: install a tarball from `npm pack` instead.",
  );
  process.exitCode = 2;
}
