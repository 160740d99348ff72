// A generator that writes a TypeScript type for each model of the modules that it is given.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const pydanticToTypeScript: FrameworkRule = {
  name: 'pydantic-to-typescript',
  enabledBy: packages('pydantic2ts pydantic-to-typescript pydantic-to-typescript2'),
  covers: words('pydantic2ts pydantic{-,_}to{-,_}typescript{,2}'),
  entries: [{ kinds: ['class'], supertypes: words('BaseModel GenericModel RootModel SQLModel') }],
};
