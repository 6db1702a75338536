const SECRET_PARAMETER =
  /([?&;](?:[\w.-]{0,40}(?:token|secret|passw(?:or)?d|signature|credential|api[-_]?key|access[-_]?key|bypass)|key|sig|auth|jwt|session(?:id)?)=)[^&\s"<>]+/gi;

/** Takes passwords and tokens out of the URLs in a text, since receipts get published. */
export function redact(text: string): string {
  return text.replace(/(:\/\/)[^\s/@"]{1,500}@/g, "$1").replace(SECRET_PARAMETER, "$1REDACTED");
}

export function redactAll<T>(record: T): T {
  return JSON.parse(JSON.stringify(record), (_key, value) => (typeof value === "string" ? redact(value) : value));
}
