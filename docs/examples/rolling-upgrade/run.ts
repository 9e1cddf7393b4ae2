import { runUpgrade } from "./upgrade.js";

for (const [name, lines] of Object.entries(await runUpgrade())) {
  for (const line of lines) console.log(`${name.padEnd(6)} | ${line}`);
}
