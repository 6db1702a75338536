import { main } from "../../scripts/main.js";

/** Runs a command line in this process. It sees only the environment given, so no real key can reach it. */
export async function doclift(folder, args, env = {}) {
  let stdout = "";
  let stderr = "";
  const code = await main(["-C", folder, ...args], {
    stdout: { write: (text) => (stdout += text) },
    stderr: { write: (text) => (stderr += text) },
    env,
  });
  return { code, stdout, stderr };
}

/** The JSON of a command that must succeed. */
export async function docliftJson(folder, args, env = {}) {
  const { code, stdout, stderr } = await doclift(folder, [...args, "--json"], env);
  if (code !== 0) throw new Error(`doclift ${args.join(" ")} exited ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
