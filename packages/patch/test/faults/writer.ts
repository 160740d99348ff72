// The process that the fault run harms. It applies a patch, or only recovers, and prints how that ended.
import fs from 'node:fs';
import { applyPatch, recoverJournal } from '../../src/index.ts';

const { root, diff, script, committed } = JSON.parse(fs.readFileSync(0, 'utf8'));
const options = {
  readCommitted: async (file) => (file in committed ? Buffer.from(committed[file]) : undefined),
  tests: () =>
    script === undefined ? [] : [{ argv: [process.execPath, '-e', script, `${process.pid}`], folder: '.' }],
};
if (diff === undefined) await recoverJournal(root, options);
const outcome = diff === undefined ? { status: 'recovered', files: [] } : await applyPatch(root, diff, options);
console.log(JSON.stringify({ status: outcome.status, backups: outcome.files.flatMap(({ backup }) => backup ?? []) }));
