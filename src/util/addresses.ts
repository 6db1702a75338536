import ipaddr from "ipaddr.js";

/** A URL's host without the brackets of an IPv6 address or a final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

export const portOf = (url: URL): string => url.port || (url.protocol === "https:" ? "443" : "80");

/** The parser turns a name down by throwing, which is slow, and every link of a crawl is asked. */
const isAddress = (host: string): boolean => /^\d|:/.test(host) && ipaddr.isValid(host);

function rangeOf(address: string): string {
  const parsed = ipaddr.process(address);
  // NAT64 carries an IPv4 address in its last four bytes.
  return parsed.range() === "rfc6052" ? ipaddr.fromByteArray(parsed.toByteArray().slice(12)).range() : parsed.range();
}

/** Whether a host is this machine by its name or number alone. */
export function isLoopback(host: string): boolean {
  return /(^|\.)localhost$/.test(host) || (isAddress(host) && /^(loopback|unspecified)$/.test(rangeOf(host)));
}

/** False for loopback, private, link-local and every other special range. */
export function isPublic(address: string): boolean {
  return ipaddr.isValid(address) && rangeOf(address) === "unicast";
}

/** Whether a list such as `docs.acme.test, localhost:4000` names the URL's host, with its port if one is given. */
export function listsHost(hosts: readonly string[], url: URL): boolean {
  const names = [hostOf(url), url.hostname, `${url.hostname}:${portOf(url)}`, url.origin];
  return hosts.some((host) => names.includes(host.toLowerCase().replace(/\/$/, "")));
}

// Where each label below the suffix has another owner.
const SHARED_SUFFIX =
  /(^|\.)((com?|org|net|ac|gov|edu|ne|or)\.[a-z]{2}|(github|gitlab|readthedocs|readme|gitbook|stoplight|apiary)\.io|(netlify|vercel|mintlify|web)\.app|(pages|workers|fly)\.dev|herokuapp\.com|cloudfront\.net)$/;

/** The domain that a host's owner registered, as far as can be told without the public suffix list. */
export function vendorDomain(host: string): string {
  if (isAddress(host)) return host;
  return host
    .split(".")
    .slice(SHARED_SUFFIX.test(host) ? -3 : -2)
    .join(".");
}
