export type { SurfaceOptions } from "./fetch.js";
