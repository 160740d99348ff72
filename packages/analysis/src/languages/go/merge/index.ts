// Merging copies of a Go function, within a package and across packages.
import type { Merging } from '../../contract/merging.ts';
import { reading, writing } from './functions.ts';
import { homes } from './homes.ts';

export const merging: Merging = { reading, writing, homes };
