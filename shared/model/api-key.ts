/** Empty where none is set. Apart from the client, so that asking loads no SDK. */
export function apiKey(): string {
  return process.env.ANTHROPIC_API_KEY?.trim() ?? '';
}
