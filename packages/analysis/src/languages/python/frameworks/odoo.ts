// Odoo imports each add-on, calls the hooks that its manifest names, and runs its migrations.

import { folderOf, isWithin, joinPath } from '../../../base/paths.ts';
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

const HOOK = /(?:_hook|post_load)["']\s*:\s*["'](\w+)/g;

export const odoo: FrameworkRule = {
  name: 'Odoo',
  enabledBy: { ...packages('odoo openerp'), files: words('__manifest__.py __openerp__.py') },
  covers: words(
    'odoo odoo-bin odoo_* openerp __manifest__.py __openerp__.py openupgradelib whool setuptools_odoo oca_* manifestoo',
  ),
  entries: [{ files: anywhere('{migrations,upgrades}/*/*.py'), names: ['migrate'] }],
  findRoots({ tree }, { program }, roots) {
    for (const manifest of [...tree.named('__manifest__.py'), ...tree.named('__openerp__.py')]) {
      const [description, addon] = [manifest, joinPath(folderOf(manifest), '__init__.py')].map((it) =>
        program.fileAt(it),
      );
      for (const file of [description, addon]) if (file) roots.run(file, 'Odoo loads its add-on');
      for (const [, hook] of (tree.read(manifest) ?? '').matchAll(HOOK)) {
        for (const symbol of program.byName.get(hook!) ?? [])
          if (isWithin(folderOf(manifest), program.fileOf(symbol).path)) roots.use(symbol, `${manifest} names it`);
      }
    }
  },
};
