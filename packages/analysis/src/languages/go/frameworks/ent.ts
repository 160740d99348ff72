// ent's generator builds each type that embeds a schema, and calls its methods.
import { EXPORTED, type GoRule, library } from '../rule.ts';

export const ent: GoRule = {
  name: 'ent',
  ...library('entgo.io', 'ent entc'),
  generates: true,
  entries: [
    { kinds: ['class'], supertypes: ['Schema', 'View'] },
    { kinds: ['method'], names: EXPORTED, holder: { supertypes: ['Schema', 'View'] } },
  ],
};
