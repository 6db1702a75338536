const OUTCOMES = { p: "pass", f: "fail", i: "invalid" };

/** Runs as "MODEL CONDITION REPLICATE": a letter a task, a space, and a letter a twin. A dot is no cell. */
export function twinnedCells(runs, kinds = "") {
  return Object.entries(runs).flatMap(([run, letters]) => {
    const [model, condition, replicate = 1] = run.split(" ");
    return letters.split(" ").flatMap((own, masked) =>
      [...own].flatMap((letter, at) => {
        const task = masked ? { task: `t${at}~masked`, twinOf: `t${at}` } : { task: `t${at}` };
        const kind = { r: "request", d: "detail" }[kinds[at]] ?? "fact";
        const cell = { ...task, kind, template: `t${at}`, model, condition, replicate: Number(replicate) };
        return letter === "." ? [] : [{ ...cell, outcome: OUTCOMES[letter] }];
      }),
    );
  });
}
