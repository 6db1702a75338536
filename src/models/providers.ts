/** The hosted providers. All but Anthropic are asked through OpenAI's Chat Completions. */
export const PROVIDERS = {
  anthropic: { key: "ANTHROPIC_API_KEY", url: "ANTHROPIC_BASE_URL", home: "https://api.anthropic.com" },
  openai: { key: "OPENAI_API_KEY", url: "OPENAI_BASE_URL", home: "https://api.openai.com/v1" },
} as const;
export type HostedProvider = keyof typeof PROVIDERS;

export const isHosted = (provider: string): provider is HostedProvider => Object.hasOwn(PROVIDERS, provider);
