import type { Command, Redirection, SyntaxNode } from 'unbash';

/** Constructs that can assign variables or run hidden code, or that change what a later name means. */
const OPAQUE = /^(Function|Coproc|Select|TestCommand|Arithmetic(For|Command|Expansion))$/;

export function isOpaque(node: SyntaxNode): boolean {
  if (node.type === 'For') return /[A-Z]|^path$/.test(node.name.value);
  if (node.type === 'ParameterExpansion') return Boolean(node.prefix ?? node.index ?? node.operation);
  return node.type === 'FileDescriptorVariable' || OPAQUE.test(node.type);
}

export function isQuotedOutput(word: SyntaxNode): boolean {
  const [only, more] = word.type === 'Word' ? (word.parts ?? []) : [];
  return (
    !more && only?.type === 'DoubleQuoted' && only.parts.every(({ type }) => /^(Literal|CommandExpansion)$/.test(type))
  );
}

export function written(redirect: Redirection): string {
  const descriptor = redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : '';
  const target = redirect.type === 'HereDoc' ? '' : (redirect.target?.text ?? '');
  return `${descriptor}${redirect.operator}${redirect.operator.endsWith('&') ? '' : ' '}${target}`;
}

/** What `echo` or `cat <<EOF` passes down a pipe, in case a shell is at the other end. */
export function printedBy({ name, args, redirects }: Command): string | undefined {
  if (name?.value === 'cat') return redirects.find((redirect) => redirect.type === 'HereDoc')?.body.text;
  if (name?.value !== 'echo' && name?.value !== 'printf') return undefined;
  return args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text)).join(' ');
}
