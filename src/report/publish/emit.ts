/** Takes one file of the site. */
export type Emit = (path: string, content: string | Uint8Array) => void;
