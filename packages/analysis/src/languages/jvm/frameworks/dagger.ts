// Dagger and Hilt write code that calls only what is annotated.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('dagger com.google.dagger');

export const dagger: FrameworkRule = {
  name: 'Dagger',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  plainDecorators: words(`
    Module InstallIn TestInstallIn Component Subcomponent Singleton Reusable *Scoped AndroidEntryPoint Hilt* EntryPoint
    Assisted AssistedFactory {Application,Activity}Context`),
};
