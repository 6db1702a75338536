// Apart from the helpers for text, which not every command needs to load.
export { DESCRIPTIONS, SURFACES, surfaceOf } from "../records/surface.js";
