// Fabric mods. Their descriptors name entry points and mixins, whose members are merged into the game's classes.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('net.fabricmc fabric-loom org.spongepowered.asm org.spongepowered:mixin com.llamalad7');

export const fabric: FrameworkRule = {
  name: 'Fabric',
  enabledBy: { packages: ['net.fabricmc.api.**', 'net.fabricmc:fabric-loader'], files: ['fabric.mod.json'] },
  covers: [LIBRARY, within('net.minecraft com.mojang'), 'fabric.mod.json', '*mixins*.json'],
  entries: [{ supertypes: words('{,Client,DedicatedServer}ModInitializer {PreLaunch,DataGenerator}Entrypoint') }],
  callbacks: [{ kinds: ['method'], holder: { decorators: ['Mixin'] } }],
  inertDecorators: ['Environment'],
};
