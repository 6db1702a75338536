const MARKERS: [string, RegExp][] = [
  ["Cloudflare", /_cf_chl_opt/],
  ["DataDome", /captcha-delivery\.com/],
  ["Imperva", /Incapsula incident ID|_Incapsula_Resource/i],
  ["HUMAN", /px-captcha/],
  ["Anubis", /id=["']?anubis_challenge/],
];

/** The vendor whose bot challenge the headers announce. */
export function challengeInHeaders(headers: Record<string, string>): string | undefined {
  if (/challenge/i.test(headers["cf-mitigated"] ?? "")) return "Cloudflare";
  if (/challenge/i.test(headers["x-vercel-mitigated"] ?? "")) return "Vercel";
  return headers["x-amzn-waf-action"] ? "AWS WAF" : undefined;
}

/** Only for a page with no real content: docs may discuss these markers, and healthy pages load such scripts. */
export function challengeInBody(bytes: Buffer): string | undefined {
  const html = bytes.toString("latin1", 0, 500_000);
  return MARKERS.find(([, marker]) => marker.test(html))?.[0];
}

export const challenged = (vendor: string): string => `blocked by a bot challenge (${vendor})`;
