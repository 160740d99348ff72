// The `rules` command: switches framework rules off, and lists what they keep alive that would then be `high`.
import { auditRules } from '@reforge/analysis/internal';
import { checkouts, command } from '../command.ts';

export const run = command('rules CHECKOUTS...', { checkouts }, async (options, record) => {
  let passed = true;
  for (const { name, root } of options.checkouts) {
    const audits = (await auditRules(root)).filter((it) => it.without === null || it.kept_alive > 0);
    record(name, Object.fromEntries(audits.map((it) => [`without ${it.without ?? 'any rule'}`, it.kept_alive])));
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
});
