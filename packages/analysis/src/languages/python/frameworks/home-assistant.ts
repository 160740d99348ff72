// Home Assistant loads an integration's package, and those of its modules that are named after a platform.

import { baseName, folderOf } from '../../../base/paths.ts';
import { type FrameworkRule, wordSet, words } from '../../../graph/framework-rule.ts';
import { importedFiles } from '../imported-files.ts';
import { placeOf } from '../module-locator.ts';
import { packages } from './patterns.ts';

const PLATFORMS = wordSet(`ai_task air_quality alarm_control_panel application_credentials assist_satellite backup
  binary_sensor button calendar camera cast climate condition config_flow conversation cover date datetime device_action
  device_condition device_tracker device_trigger diagnostics energy event fan geo_location group hardware humidifier image
  image_processing intent lawn_mower light lock logbook media_player media_source notify number recorder remote repairs
  reproduce_state scene select sensor significant_change siren stt switch system_health text time todo trigger tts update
  vacuum valve wake_word water_heater weather`);
/** How the functions that it asks a platform for are named. */
const HOOK = /^(?:async_|setup)/;

export const homeAssistant: FrameworkRule = {
  name: 'Home Assistant',
  enabledBy: packages('homeassistant'),
  covers: words('homeassistant hass hacs.json manifest.json pytest_homeassistant_custom_component'),
  findRoots({ files, tree }, graph, roots) {
    // An integration may be the repository itself, or lie in any folder of it.
    const described = tree.named('manifest.json').filter((it) => tree.read(it)?.includes('"domain"'));
    const folders = new Set(described.map(folderOf));
    const isIntegration = (folder: string) => folders.has(folder) || baseName(folderOf(folder)) === 'custom_components';
    for (const file of files) {
      const place = placeOf(file.path);
      if (!isIntegration(place) && !isIntegration(folderOf(place))) continue;
      // Any integration can add a platform, so a module that nothing imports is taken for one.
      if (isIntegration(place) || PLATFORMS.has(baseName(place)) || !importedFiles(graph).has(file)) {
        roots.enter(file, 'Home Assistant loads its file');
        continue;
      }
      for (const symbol of graph.program.topLevel(file).filter((it) => HOOK.test(graph.program.definition(it).name)))
        roots.doubt(symbol, 'Home Assistant may load its module as a platform');
    }
  },
};
