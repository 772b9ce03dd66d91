import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../../shared/secrets/formats.ts';
import { redact } from '../../../shared/secrets/redact.ts';
import { rulesOf, screenFrom } from '../screening/screen-from.ts';

const MIB = 2 ** 20;
const body = (length: number): string => 'aB3dE6gH9'.repeat(length).slice(0, length);
const hex = (length: number): string => '0a1b'.repeat(length).slice(0, length);
const pemLine = (edge: string): string => `-----${edge} RSA PRIVATE` + ' KEY-----';
const PEM = [pemLine('BEGIN'), body(64), body(64), 'aB==', pemLine('END')].join('\n');

const KEYS: [kind: string, key: string][] = [
  ['anthropic-key', `sk-ant-api03-${body(20)}`],
  ['anthropic-key', `sk-ant-${body(20)}`],
  ['openrouter-key', `sk-or-v1-${hex(64)}`],
  ['openai-key', `sk-${body(48)}`],
  ['openai-key', `sk-proj-${body(9)}_${body(60)}`],
  ['aws-key-id', `AKIA${body(16).toUpperCase()}`],
  ...['p', 'o', 'u', 's', 'r'].map((c): [string, string] => ['github-token', `gh${c}_${body(36)}`]),
  ['github-token', `github_pat_${body(22)}_${body(59)}`],
  ['gitlab-token', `glpat-${body(20)}`],
  ['slack-token', `xoxb-${'1'.repeat(12)}-${body(24)}`],
  ['stripe-key', `sk_live_${body(24)}`],
  ['google-key', `AIza${body(35)}`],
  ['google-token', `ya29.${body(60)}`],
  ['npm-token', `npm_${body(36)}`],
  ['pypi-token', `pypi-AgE${body(80)}`],
  ['hugging-face-token', `hf_${body(34)}`],
  ['groq-key', `gsk_${body(52)}`],
  ['replicate-token', `r8_${body(37)}`],
  ['sendgrid-key', `SG.${body(22)}.${body(43)}`],
  ['peerdeck-token', `pdk_-${body(41)}-`],
  ['xai-key', `xai-${body(80)}`],
  ['perplexity-key', `pplx-${body(48)}`],
  ['digitalocean-token', `dop_v1_${hex(64)}`],
  ['shopify-token', `shpat_${hex(32)}`],
  ['docker-token', `dckr_pat_${body(27)}`],
  ['linear-key', `lin_api_${body(40)}`],
  ['notion-token', `ntn_${body(46)}`],
  ['supabase-key', `sbp_${hex(40)}`],
  ['vault-token', `hvs.${body(90)}`],
  ['databricks-token', `dapi${hex(32)}`],
  ['rubygems-key', `rubygems_${hex(48)}`],
  ['atlassian-token', `ATATT3${body(90)}`],
  ['age-key', `AGE-SECRET-KEY-1${body(58).toUpperCase()}`],
  ['jwt', `eyJ${body(17)}.eyJ${body(40)}.${body(43)}`],
  ['pem-block', PEM],
  ['pem-block', JSON.stringify(PEM).slice(1, -1)],
  ['pem-block', PEM.slice(0, PEM.lastIndexOf('\n'))],
];

const LABELLED: [kind: string, before: string, secret: string, after: string][] = [
  ['aws-key', 'aws_secret_access_key = ', `${body(13)}/${body(26)}`, '\n'],
  ['aws-key', '{"SecretAccessKey": "', body(40), '"}'],
  ['azure-key', 'AccountKey=', `${body(86)}==`, ';'],
  ['slack-webhook', 'https://hooks.slack.com/services/', `T01/B02/${body(24)}`, ' '],
  ['discord-webhook', 'https://discord.com/api/webhooks/', `${'1'.repeat(18)}/${body(68)}`, ''],
  ['url-login', 'postgres://app:', 'hunter2', '@db.example.com/app'],
  ['url-login', 'redis://:', 'p@ss!', '@localhost:6379'],
  ['authorization', 'Authorization: Bearer ', body(12), '.'],
  ['authorization', '"authorization": "Basic ', `${body(14)}==`, '"'],
  ['authorization', 'with Bearer ', body(40), ''],
];

const ORDINARY = [
  `commit ${hex(40)}`,
  '123e4567-e89b-12d3-a456-426614174000',
  `"integrity": "sha512-${body(86)}=="`,
  'task-ant-colony-optimization-with-pheromones',
  'sk-learn and sk-ant-colony-optimization-notes',
  'npm_config_registry and hf_hub_download',
  'Authorization: Bearer ${TOKEN}',
  'Authorization: Bearer YOUR_API_TOKEN',
  'Authorization: Bearer <token>',
  'Authorization: Basic authentication is off.',
  'postgres://app:${PASSWORD}@db/app',
  'postgres://user:password@db/app',
  'http://localhost:3000/@scope/name',
  'ssh://git@example.com:22/repo',
  `The file starts with ${pemLine('BEGIN')} and ends with ${pemLine('END')}.`,
];

describe('redact', () => {
  it.each(KEYS)('replaces a %s wherever it stands', (kind, key) => {
    for (const before of ['', 'Use ', 'KEY="', '鍵は', '-', 'one\\n', 'key%3D', '\u001b[32m']) {
      expect(redact(`${before}${key}" now`)).toEqual({
        text: `${before}[redacted: ${kind}]" now`,
        kinds: [kind],
      });
    }
  });

  it.each(LABELLED)('replaces a %s and keeps %j', (kind, before, secret, after) => {
    expect(redact(before + secret + after).text).toBe(`${before}[redacted: ${kind}]${after}`);
  });

  it('has an example of every kind', () => {
    const covered = new Set([...KEYS, ...LABELLED].map(([kind]) => kind));
    expect(covered).toEqual(new Set(FORMATS.map(({ kind }) => kind)));
  });

  it('leaves markers that the screen passes', () => {
    const screen = screenFrom();
    for (const { kind } of FORMATS) {
      expect(rulesOf(screen, `Send me [redacted: ${kind}] を送って`)).toEqual([]);
    }
  });

  it('lists one kind for each replacement', () => {
    const key = `ghp_${body(36)}`;
    expect(redact(`${key} ${key}`).kinds).toEqual(['github-token', 'github-token']);
  });

  it.each(ORDINARY)('leaves %j alone', (text) => {
    expect(redact(text)).toEqual({ text, kinds: [] });
  });

  it.each(['base64', 'base64url', 'hex'] as const)('leaves megabytes of %s alone', (encoding) => {
    const bytes = createHash('shake256', { outputLength: 3 * MIB }).digest();
    expect(redact(bytes.toString(encoding)).kinds).toEqual([]);
  });

  it('takes a 4 MiB key whole', () => {
    expect(redact(`ghp_${'a'.repeat(4 * MIB)}`).text).toBe('[redacted: github-token]');
  });

  it.each(['-eyJ', '://a:', 'sk-', `${pemLine('BEGIN')}\n`])('survives %j repeated', (unit) => {
    expect(redact(unit.repeat(MIB / unit.length)).kinds).toEqual([]);
  });

  it('changes nothing on a second pass', () => {
    const piece = fc.constantFrom(
      ...KEYS.map(([, key]) => key),
      ...LABELLED.flatMap(([, ...parts]) => parts),
      ...' -_.:/@\n',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
        const { text } = redact(pieces.join(''));
        expect(redact(text)).toEqual({ text, kinds: [] });
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});
