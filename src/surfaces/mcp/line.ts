import type { Transport } from "@modelcontextprotocol/client";

/** What a server did wrong. Its message may be stored; `said` holds the server's own words, and so may hold a secret. */
export class Fault extends Error {
  readonly said: string;
  /** A server of the older protocol may hang or exit only because it was asked for the newer. */
  readonly mayBeEra: boolean;

  constructor(message: string, { said = "", mayBeEra = false } = {}) {
    super(message);
    this.said = said;
    this.mayBeEra = mayBeEra;
  }
}

export const flood = (bytes: number): Fault =>
  new Fault(`The server sent more than the limit of ${bytes.toLocaleString("en-US")} bytes (fetch.maxPageBytes)`);

/** One connection to a server. */
export interface Line {
  transport: Transport;
  /** The end of what the server has logged. */
  log(): string;
  /** Leaves no process and no socket. */
  end(): Promise<void>;
}
