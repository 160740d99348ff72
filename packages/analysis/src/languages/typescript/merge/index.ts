// Merging copies of a function in TypeScript and JavaScript.
import type { Merging } from '../../contract/merging.ts';
import { homes } from './homes.ts';
import { reading } from './reading.ts';
import { writing } from './writing.ts';

export const merging: Merging = { reading, writing, homes };
