// Plugins for Bukkit, Spigot and Paper. The descriptor names the main class, and handlers are annotated.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('org.bukkit org.spigotmc io.papermc com.destroystokyo.paper dev.folia');

export const bukkit: FrameworkRule = {
  name: 'Bukkit',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, within('net.md_5.bungee.{api.chat,chat} net.minecrell xyz.jpenilla'), '{,paper-}plugin.yml'],
  entries: [{ supertypes: words('JavaPlugin PluginBootstrap PluginLoader') }],
  callbacks: [
    { names: ['getHandlerList'], kinds: ['method'] },
    { names: words('deserialize valueOf'), holder: { supertypes: ['ConfigurationSerializable'] } },
  ],
  plainDecorators: ['SerializableAs'],
  plainBases: words('Listener CommandExecutor TabCompleter TabExecutor BukkitRunnable Event Cancellable'),
};
