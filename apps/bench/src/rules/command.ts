// The `rules` command: switches framework rules off, and lists what they keep alive that would then be `high`.
import { parseArgs } from 'node:util';
import { auditRules } from '@reforge/analysis';
import { ReforgeError } from '@reforge/host';
import { findCheckouts } from '../checkouts.ts';

export async function run(args: string[]): Promise<boolean> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length === 0) throw new ReforgeError('USAGE', 'a folder is needed', 'run rules CHECKOUTS...');
  let passed = true;
  for (const { name, root } of positionals.flatMap(findCheckouts)) {
    const audits = (await auditRules(root)).filter((it) => it.without === null || it.kept_alive > 0);
    for (const { without, kept_alive, falsely_high } of audits) {
      console.log(
        `${name}, without ${without ?? 'any rule'}: ${kept_alive} in use look dead, ${falsely_high.length} high`,
      );
      for (const it of falsely_high)
        console.log(`  ${it.file}${'symbol' in it ? `:${it.line} ${it.symbol}` : ''}: ${it.proof}`);
      if (falsely_high.length > 0) passed = false;
    }
  }
  return passed;
}
