// Django, and the applications for it that load nothing but settings and what those name.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, base, HTTP_METHODS, PUBLIC, packages, SETTING } from './patterns.ts';
import { settingsFinder } from './settings-modules.ts';

export const django: FrameworkRule = {
  name: 'Django',
  enabledBy: packages('django Django'),
  covers:
    words(`django django-admin channels channels_redis whitenoise dj_database_url dj_{email,static}* corsheaders allauth
    crispy_* compressor storages debug_toolbar django_{filters,extensions,redis,environ,countries,htmx,ses,prometheus,otp}
    django_{celery_beat,celery_results,auth_ldap,cleanup,ratelimit,tables2,vite,user_agents,bootstrap*,stubs_ext,recaptcha}
    django_{storages,allauth,debug_toolbar,anymail,taggit,mptt,treebeard,guardian,axes,csp,import_export,model_utils,silk}
    django_{widget_tweaks,phonenumber_field,ckeditor,tinymce,timezone_field,webpack_loader,ipware,braces,formtools,polymorphic}
    anymail taggit mptt treebeard guardian axes csp import_export model_utils silk widget_tweaks phonenumber_field ckeditor
    tinymce timezone_field webpack_loader ipware braces formtools polymorphic simple_history oauth2_provider social_django
    environ pytest_django django_coverage_plugin`),
  runFiles: anywhere('{models,admin,apps,urls,checks}.py {models,admin,management}/__init__.py templatetags/*.py'),
  entries: [
    { files: ['**/formats.py'], kinds: ['variable'], names: [SETTING] },
    { kinds: ['variable'], names: words('urlpatterns app_name default_app_config') },
    { names: ['handler{400,403,404,500}'] },
    { files: anywhere('management/commands/*.py'), names: ['Command'] },
    { files: anywhere('templatetags/**/*.py'), names: ['register'] },
    { files: anywhere('base.py'), names: ['DatabaseWrapper'] },
    { names: ['SessionStore'] },
  ],
  callbacks: [
    {
      kinds: ['method'],
      names: words(`process_{request,view,exception,response,template_response} db_for_{read,write} deconstruct
        allow_{relation,migrate} to_{python,url} resolve_expression as_sql`),
    },
  ],
  offers: [
    { files: anywhere('templatetags/**/*.py'), decorators: words('filter tag {simple,inclusion,simple_block}_tag') },
  ],
  inertDecorators: words(`{login,permission,staff_member}_required user_passes_test csrf_{exempt,protect} atomic
    require_{GET,POST,safe,http_methods} never_cache cache_{page,control} method_decorator deconstructible`),
  inertBases: words('{Text,Integer}Choices'),
  plainBases:
    words(`{,Model}Form {,Template,List,Detail,Create,Update,Delete,Form,Redirect}View {Login,Permission}RequiredMixin
    Manager QuerySet {Tabular,Stacked}Inline MiddlewareMixin`),
  knownBases: [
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
  ],
  findRoots: settingsFinder('Django', words('INSTALLED_APPS ROOT_URLCONF DATABASES ALLOWED_HOSTS MIDDLEWARE')),
};
