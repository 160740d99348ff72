// The validators and hooks of pydantic's models.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

const HOOKS = words('{,root_,field_,model_}validator {field,model}_serializer computed_field');
const MODELS = words('BaseModel BaseSettings RootModel');

export const pydantic: FrameworkRule = {
  name: 'pydantic',
  enabledBy: packages('pydantic pydantic_settings pydantic-settings sqlmodel fastapi'),
  covers: words('pydantic pydantic_{settings,core,extra_types}'),
  callbacks: [
    { decorators: HOOKS },
    {
      holder: { supertypes: MODELS },
      names: words('model_* dict json copy schema construct validate parse_* from_orm *customise_sources _iter'),
    },
  ],
  inertDecorators: [...HOOKS, 'validate_call'],
  inertBases: MODELS,
};
