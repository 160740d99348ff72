// Each check extracts the lines between the marks `<<<` and `>>>` of a small repository, and gives all that comes of it.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import { tempFolder } from '@reforge/testkit';
import { planMerge } from '../../src/change/merge/plan-merge.ts';

/** Every file that changes, as it would be; then the warnings. Or else the refusal. `recode` changes each file first. */
export async function extracted(fixture, { recode = (text) => text, ...options } = {}) {
  const root = tempFolder(fixture);
  const locations = [];
  for (const file of fs.readdirSync(root, { recursive: true }).sort()) {
    if (!fs.statSync(path.join(root, file)).isFile()) continue;
    const lines = [];
    for (const line of fs.readFileSync(path.join(root, file), 'utf8').split('\n')) {
      if (line.trim() === '<<<') locations.push({ file, line: lines.length + 1 });
      else if (line.trim() === '>>>') locations.at(-1).end_line = lines.length;
      else lines.push(line);
    }
    fs.writeFileSync(path.join(root, file), recode(lines.join('\n')));
  }
  try {
    const { edits, warnings } = await planMerge(root, { locations, ...options });
    const files = edits.map(({ file, after }) => `-- ${file} --\n${after}`);
    return ['\n', ...files, ...warnings.map((it) => `warning: ${it}\n`)].join('');
  } catch (error) {
    if (error instanceof ReforgeError) return `${error.code}: ${error.problem.replace(/ \(\S+:\d+-.*\)$/, '')}`;
    throw error;
  }
}

/** A file with one function for each of two names. */
export function twice(file, func, head = '') {
  return { [file]: `${head}${['first', 'second'].map(func).join('\n')}` };
}
