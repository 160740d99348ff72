// The `findings` command: counts each checkout's dead code, and holds what is `high` against labels.
import { scanRepo } from '@reforge/analysis/internal';
import * as v from 'valibot';
import { checkouts, command, text } from '../command.ts';
import { readData } from '../files.ts';
import { printRows, type Row } from '../table.ts';

/** By the checkout's name. */
export const Labels = v.record(
  v.string(),
  v.strictObject({
    /** Every unused file of the checkout. */
    unusedFiles: v.optional(v.array(v.string())),
    /** Symbols that look dead and are not, as `FILE NAME`. */
    inUse: v.optional(v.array(v.string())),
  }),
);

export const run = command('findings CHECKOUTS...', { checkouts, labels: text }, async (options, record) => {
  const labels = options.labels ? readData(options.labels, Labels, 'BAD_LABELS') : {};
  const rows: Row[] = [];
  for (const { name, root } of options.checkouts) {
    const scan = await scanRepo(root, { sections: ['dead_code', 'unused_files', 'unused_dependencies'] });
    const all = [...scan.dead_code!, ...scan.unused_files!, ...scan.unused_dependencies!];
    const isHigh = ({ confidence }: (typeof all)[number]) => confidence === 'high';
    const files = scan.unused_files!.filter(isHigh).map(({ file }) => file);
    const symbols = scan.dead_code!.filter(isHigh).map(({ file, symbol }) => `${file} ${symbol}`);
    const { unusedFiles, inUse = [] } = labels[name] ?? {};
    const wrong = [
      ...files.filter((it) => unusedFiles && !unusedFiles.includes(it)),
      ...inUse.filter((it) => symbols.includes(it) || files.some((file) => it.startsWith(`${file} `))),
    ];
    for (const it of wrong) console.error(`falsely high: ${name}/${it}`);
    const high = all.filter(isHigh).length;
    const counts = { high, medium: all.length - high, 'high files': files.length, false: wrong.length };
    record(name, counts);
    rows.push({ checkout: name, ...counts, 'labelled unused': unusedFiles?.length ?? '' });
  }
  printRows(rows);
  return rows.every((row) => row.false === 0);
});
