// Merging copies of a Python function.
import type { Merging } from '../../contract/merging.ts';
import { reading, writing } from './functions.ts';
import { homes } from './homes.ts';

export const merging: Merging = { reading, writing, homes };
