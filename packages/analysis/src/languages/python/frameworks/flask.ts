// Flask and Werkzeug, and the extensions that load nothing but settings.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, base, HTTP_METHODS, PUBLIC, packages, SETTING } from './patterns.ts';
import { settingsFinder } from './settings-modules.ts';

export const flask: FrameworkRule = {
  name: 'Flask',
  enabledBy: packages('flask Flask quart werkzeug flask_*'),
  covers:
    words(`flask quart werkzeug flask_{login,wtf,cors,mail,caching,limiter,babel,babelex,session,socketio,bcrypt,compress}
    flask_{sqlalchemy,marshmallow,restx,restful,restplus,smorest,jwt_extended,httpauth,principal,talisman,moment,assets}
    flask_{bootstrap,debugtoolbar,dance,simpleldap,pymongo,redis,script,admin,testing,swagger_ui} flasgger pytest_flask`),
  entries: [
    { kinds: ['function', 'variable'], names: words('app application create_app make_app') },
    { files: anywhere('*config*.py config/*.py'), kinds: ['variable'], names: [SETTING] },
    // One of them is picked by a name in the environment.
    { files: anywhere('{config,settings}.py config/*.py'), kinds: ['class'], names: ['*Config'] },
  ],
  callbacks: [{ kinds: ['method'], names: words('is_authenticated is_active is_anonymous get_id') }],
  offers: [{ decorators: words('{,app_}template_{filter,global,test}') }],
  inertDecorators: words('login_required'),
  plainBases: words('FlaskForm MethodView'),
  knownBases: [
    base(
      'flask flask_restx flask_restful flask_restplus',
      'Resource MethodView View',
      `${HTTP_METHODS} as_view dispatch_request validate_payload {,method_}decorators representations methods`,
    ),
    base('flask', '*SessionInterface', '{open,save,make_null,is_null}_session get_* should_set_cookie'),
    base(
      'werkzeug flask',
      'Request Response CallbackDict',
      `${PUBLIC} _clean_status _ensure_sequence _get_{file_stream,stream_for_parsing} _load_form_data _parse_* _*range_*`,
    ),
  ],
  findRoots: settingsFinder('Flask', words('SECRET_KEY SQLALCHEMY_DATABASE_URI')),
};
