import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)(?!.*\.[cm]?[jt]s$)/i;

const read = (path) => readFileSync(path, 'utf8').trim();

/** Code that a package has vendored keeps its own licence in a folder on the way down. */
function licenceFiles(folder, top) {
  const here = readdirSync(folder).filter((name) => LICENCE_FILE.test(name));
  return [...here.map((name) => join(folder, name)), ...(folder === top ? [] : licenceFiles(dirname(folder), top))];
}

/** For a package that ships no licence file, and only names its licence. */
function mitNotice({ name, license, author }, files) {
  const stated = files.map((file) => /Copyright .*/.exec(read(file))?.[0]).find(Boolean);
  const copyright = stated ?? (author && `Copyright (c) ${author.name ?? author}`);
  if (license !== 'MIT' || !copyright) throw new Error(`${name} has no licence notice, so it can't be bundled.`);
  return read('LICENSE').replace(/Copyright .*/, copyright);
}

function notice(folder, files) {
  const manifest = JSON.parse(read(join(folder, 'package.json')));
  const texts = [...new Set(files.flatMap((file) => licenceFiles(dirname(file), folder)))].map(read);
  const body = texts.join('\n\n') || mitNotice(manifest, files);
  return `== ${manifest.name} ${manifest.version} ==\n\n${body}\n`;
}

/** The licence notice of every package that has code in the bundle. */
export function notices(metafile) {
  const packages = new Map();
  for (const [file, { bytesInOutput }] of Object.values(metafile.outputs).flatMap((out) =>
    Object.entries(out.inputs),
  )) {
    const folder = PACKAGE_FOLDER.exec(file)?.[0];
    if (folder && bytesInOutput > 0) packages.set(folder, [...(packages.get(folder) ?? []), file]);
  }
  const each = [...packages.keys()].sort().map((folder) => notice(folder, packages.get(folder)));
  return ['Peerdeck includes these packages, under these licences.\n', ...each].join('\n');
}
