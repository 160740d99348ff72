// Home Assistant loads an integration's modules by the names of its platforms.

import { folderOf } from '../../../base/paths.ts';
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const homeAssistant: FrameworkRule = {
  name: 'Home Assistant',
  enabledBy: packages('homeassistant'),
  covers: words('homeassistant hass hacs.json manifest.json pytest_homeassistant_custom_component'),
  entryFiles: anywhere('custom_components/**/*.py'),
  findRoots({ files, tree }, _, roots) {
    // An integration may be the repository itself, or lie in any folder of it.
    const folders = tree
      .named('manifest.json')
      .filter((it) => tree.read(it)?.includes('"domain"'))
      .map(folderOf);
    for (const file of files.filter(({ path }) => folders.includes(folderOf(path))))
      roots.enter(file, 'Home Assistant loads its file');
  },
};
