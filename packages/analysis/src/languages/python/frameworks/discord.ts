// discord.py and its forks call `setup` and `teardown` in each module that is loaded as an extension.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const discord: FrameworkRule = {
  name: 'discord.py',
  enabledBy: packages('discord discord.py py-cord nextcord disnake'),
  covers: words('discord discord_py py_cord nextcord disnake jishaku wavelink'),
  entries: [{ kinds: ['function'], names: words('setup teardown') }],
  callbacks: [{ kinds: ['method'], names: words('on_* cog_* bot_check{,_once} interaction_check convert') }],
};
