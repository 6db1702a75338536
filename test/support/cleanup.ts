const pending = [];

/**
 * Runs `undo` when the current test file ends. Test files share their modules, so an `afterAll` at the top of a
 * helper would serve only the first file that imports it.
 */
export function whenFileEnds(undo) {
  pending.push(undo);
}

export async function cleanUp() {
  for (const undo of pending.splice(0).reverse()) await undo();
}
