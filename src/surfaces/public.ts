export { fetchSurface, type SurfaceOptions } from "./fetch.js";
