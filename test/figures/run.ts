// `npm run figures -- NAME` recomputes figures that the docs publish. They take too long for `npm test`.
import { readdirSync } from "node:fs";

const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -3));
// The script sees only its own arguments.
const [name] = process.argv.splice(2, 1);
if (names.includes(name)) await import(`./${name}.ts`);
else {
  console.error(`Name one of: ${names.join(", ")}.`);
  process.exitCode = 2;
}
