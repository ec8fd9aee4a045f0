// Writes page/vendor/: the editor as one file, and the licences of the packages in it.
// The versions come from package-lock.json, so every run writes the same bytes.

import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { metafile } = await build({
  entryPoints: ['editor/codemirror.js'],
  outfile: 'page/vendor/codemirror.js',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  metafile: true,
  banner: { js: '// @ts-nocheck\n// Made from editor/codemirror.js by `npm run editor`. The licences are in LICENSES.txt.' },
});
const [{ inputs }] = Object.values(metafile.outputs);
const folders = new Set(Object.keys(inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...folders].toSorted().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, 'utf8').trim()}\n`;
});
writeFileSync('page/vendor/LICENSES.txt', notices.join('\n---\n\n'));
