// Apart from the other helpers, because `doclift --help` loads nothing else.
export { packageRoot, packageVersion } from "../util/package.js";
