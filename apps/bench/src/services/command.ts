// The `services` command: counts the links between each checkout's services. It has no labels, and so no target.
import { findServiceLinks } from '@reforge/analysis/internal';
import { checkouts, command } from '../command.ts';
import { printRows, type Row } from '../table.ts';

export const run = command('services CHECKOUTS...', { checkouts }, async (options, record) => {
  const rows: Row[] = [];
  for (const { name, root } of options.checkouts) {
    const { links } = await findServiceLinks(root);
    const counts = { links: links.length, exact: links.filter(({ certainty }) => certainty === 'exact').length };
    record(name, counts);
    rows.push({ checkout: name, ...counts });
  }
  printRows(rows);
  return true;
});
