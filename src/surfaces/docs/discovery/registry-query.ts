// Apart from mcp-registry.ts, so that reading stored receipts loads no network client and no page parser.
export const REGISTRY_SEARCH = "/v0.1/servers?";

export const isRegistryQuery = (url: string): boolean => url.includes(REGISTRY_SEARCH);
