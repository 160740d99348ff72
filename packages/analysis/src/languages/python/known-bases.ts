// The methods that popular outside base classes define, or look for on a subclass.
import type { KnownBase } from '../framework-rule.ts';

const words = (text: string) => text.split(/\s+/).filter(Boolean);
const base = (packages: string, names: string, calls: string): KnownBase => ({
  packages: words(packages),
  names: words(names),
  calls: words(calls),
});

const HTTP_METHODS = 'get head post put patch delete options trace';
const PUBLIC = '[a-zA-Z]*';
const COLLECTION_METHODS = `add append clear copy count difference* discard extend fromkeys get index insert intersection*
  is{disjoint,subset,superset} items keys pop* remove reverse setdefault sort symmetric_* union update values`;

export const KNOWN_BASES: readonly KnownBase[] = [
  base('', 'list dict set frozenset', COLLECTION_METHODS),
  base('typing', 'List Dict Set', COLLECTION_METHODS),
  base(
    'django',
    '{,Model}Form',
    `{,_,full_,_post_}clean* add_{error,prefix,initial_prefix} as_* get_{context,initial*} has_{changed,error} is_{valid,multipart} {,non_field_}errors
     {hidden,visible,order}_fields media render save template_name* validate_* changed_data _bound_items _save_m2m
     _get_validation_exclusions _update_errors _widget_data_value _html_output`,
  ),
  base(
    'django',
    'Model',
    `{,a}{save,delete,refresh_from_db} save_base {,full_}clean* validate_* check from_db pk natural_key *_error_message
     get_{absolute_url,constraints,deferred_fields,*_display,next_*,previous_*} prepare_database_save serializable_value
     _check_* _do_* _get_* _is_pk_set _parse_save_params _perform_* _prepare_* _save_* _set_pk_val _validate_force_insert`,
  ),
  base(
    'django',
    'BaseCommand',
    'add_{arguments,base_argument} check* create_parser execute get_{check_kwargs,version} handle print_help run_from_argv',
  ),
  base(
    'django',
    'AppConfig',
    'create get_model* import_models ready default_auto_field _is_default_* _path_from_module',
  ),
  base('django', '*Validator', 'clean compare deconstruct validate* get_{help_text,error_message}'),
  base(
    'django',
    '{,Template,List,Detail,Create,Update,Delete,Form,Redirect}View {Login,Permission}RequiredMixin',
    `${HTTP_METHODS} as_view dispatch setup get_* form_* has_permission handle_no_permission http_method_* pagin*
     render_to_response *_{name,names,class,url} model queryset fields extra_context ordering initial prefix
     permission_required _allowed_methods`,
  ),
  base(
    'django',
    '{Char,Text,URL,Email,Slug,Integer,Float,Decimal,Boolean,Choice,Date,DateTime,JSON,UUID}Field',
    `${PUBLIC} _check_* _choices_* _clean_* _clear_* _coerce _description _get_* _has_changed _set_* _unregister_*`,
  ),
  base('sqlalchemy flask_sqlalchemy', 'Model DeclarativeBase', 'query* metadata registry _sa_*'),
  base(
    'marshmallow marshmallow_sqlalchemy flask_marshmallow',
    '{,Model,SQLAlchemy,SQLAlchemyAuto}Schema',
    `dump* load* validate jsonify from_dict get_{attribute,instance} handle_error make_instance on_bind_field session
     transient *_class _bind_field _call_and_store _deserialize _do_load _init_fields _invoke_* _normalize_* _run_validator
     _serialize _split_*`,
  ),
  base(
    'flask flask_restx flask_restful flask_restplus',
    'Resource MethodView View',
    `${HTTP_METHODS} as_view dispatch_request validate_payload {,method_}decorators representations methods`,
  ),
  base(
    'wtforms flask_wtf',
    '{,Flask}Form',
    'validate* filter_* {,post_}process populate_obj data errors hidden_tag is_submitted',
  ),
  base('jinja2', '*Loader', 'get_{source,loader,template_key,module_filename} list_templates load'),
  base('flask', '*SessionInterface', '{open,save,make_null,is_null}_session get_* should_set_cookie'),
  // These leave their subclasses only public hooks, and a few others.
  base(
    'click',
    '*',
    `${PUBLIC} _check_version _clamp _close_* _default_map_* _describe_* _hide_* _infer_* _main_* _make_* _normalized_*
     _parse_* _pick_* _resolve_* _try_* _validate`,
  ),
  base(
    'jinja2',
    '{,Sandboxed}Environment',
    `${PUBLIC} _compile _filter_test_common _generate _load_template _parse _tokenize`,
  ),
  base(
    'werkzeug flask',
    'Request Response CallbackDict',
    `${PUBLIC} _clean_status _ensure_sequence _get_{file_stream,stream_for_parsing} _load_form_data _parse_* _*range_*`,
  ),
];
