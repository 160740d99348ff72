// The hooks of marshmallow's schemas.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { base, packages } from './patterns.ts';

export const marshmallow: FrameworkRule = {
  name: 'marshmallow',
  enabledBy: packages('marshmallow marshmallow_sqlalchemy flask_marshmallow'),
  covers: words('marshmallow marshmallow_* webargs apispec'),
  knownBases: [
    base(
      'marshmallow marshmallow_sqlalchemy flask_marshmallow',
      '{,Model,SQLAlchemy,SQLAlchemyAuto}Schema',
      `dump* load* validate jsonify from_dict get_{attribute,instance} handle_error make_instance on_bind_field session
       transient *_class _bind_field _call_and_store _deserialize _do_load _init_fields _invoke_* _normalize_* _run_validator
       _serialize _split_*`,
    ),
  ],
};
