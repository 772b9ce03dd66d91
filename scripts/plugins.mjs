import { dirname, relative, resolve } from 'node:path';

/** Puts `source(args)` in place of each import that `applies`. */
function standIn(name, filter, applies, source) {
  return {
    name,
    setup(build) {
      build.onResolve({ filter }, (args) =>
        applies(args) ? { path: args.path, namespace: name, pluginData: args } : undefined,
      );
      build.onLoad({ filter: /./, namespace: name }, ({ pluginData }) => ({ contents: source(pluginData) }));
    },
  };
}

function importedBy(name) {
  return ({ importer }) => importer.includes(`/node_modules/${name}/`);
}

/**
 * esbuild makes a chunk for each set of lazy modules that share a file, which cuts the code that every command loads
 * into a dozen files. When every lazy module also imports that code, it stays in one.
 */
function oneStartChunk(start) {
  const namespace = 'lazy';
  return {
    name: 'one-start-chunk',
    setup(build) {
      const root = build.initialOptions.absWorkingDir;
      build.onResolve({ filter: /^\..*\.tsx?$/ }, ({ kind, path, resolveDir }) =>
        kind === 'dynamic-import' ? { path: relative(root, resolve(resolveDir, path)), namespace } : undefined,
      );
      build.onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `import './${start}'; export * from './${path}';`,
        resolveDir: root,
      }));
    },
  };
}

export const plugins = [
  oneStartChunk('hub/cli/main.ts'),
  // ws loads these at once, and a plain connection with no compression never uses them.
  standIn(
    'on-first-use',
    /^(https|tls|zlib)$/,
    importedBy('ws'),
    ({ path }) => `module.exports = new Proxy({}, { get: (_, key) => process.getBuiltinModule('${path}')[key] });`,
  ),
  // The sandbox would run whatever `which` is first on the path, unconfined. It is given only absolute paths.
  standIn(
    'no-which',
    /\/which\.js$/,
    importedBy('@anthropic-ai/sandbox-runtime'),
    () => "export const whichSync = (path) => (path.startsWith('/') ? path : null);",
  ),
  // With DEV=true in the user's environment, Ink would look for React's devtools and for its own package.json.
  standIn(
    'no-devtools',
    /^\.\/(utils|devtools)\.js$/,
    ({ importer }) => dirname(importer).endsWith('/node_modules/ink/build'),
    () => 'export const isDev = () => false;',
  ),
];
