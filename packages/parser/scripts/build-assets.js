// Copies the grammars with their licences, bundles the worker, and stamps both with one version.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const home = fileURLToPath(new URL('..', import.meta.url));
const grammars = path.join(home, 'dist/grammars');
const worker = path.join(home, 'dist/parse-worker.js');
const manifest = JSON.parse(fs.readFileSync(path.join(home, 'package.json'), 'utf8'));
const version = createHash('sha256');

fs.mkdirSync(grammars, { recursive: true });
for (const name of Object.keys({ ...manifest.dependencies, ...manifest.devDependencies })) {
  if (!name.includes('tree-sitter')) continue;
  const source = path.join(home, 'node_modules', name);
  fs.copyFileSync(path.join(source, 'LICENSE'), path.join(grammars, `${path.basename(name)}.LICENSE`));
  for (const file of fs.readdirSync(source).filter((entry) => entry.endsWith('.wasm'))) {
    fs.copyFileSync(path.join(source, file), path.join(grammars, file));
    version.update(fs.readFileSync(path.join(source, file)));
  }
}

await build({
  absWorkingDir: home,
  entryPoints: ['src/pool/worker.ts'],
  outfile: worker,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // The worker only extracts facts.
  external: ['*/inspector.ts'],
  conditions: ['@reforge/source'],
});
fs.writeFileSync(path.join(grammars, 'VERSION'), version.update(fs.readFileSync(worker)).digest('hex').slice(0, 16));
