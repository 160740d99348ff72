// Django REST framework is given its views, and calls the policies that they or the settings list.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const djangoRestFramework: FrameworkRule = {
  name: 'Django REST framework',
  enabledBy: packages('rest_framework djangorestframework'),
  covers: words(
    'rest_framework rest_framework_* djangorestframework* drf_{spectacular*,yasg,nested_routers} dj_rest_auth djoser knox',
  ),
  callbacks: [
    {
      kinds: ['method'],
      names: words(`has_{,object_}permission authenticate{,_header} allow_request filter_queryset paginate_queryset
        get_paginated_response{,_schema} get_schema_* to_{representation,internal_value}`),
    },
  ],
  inertDecorators: words('api_view {permission,authentication,renderer,parser,throttle}_classes'),
  plainBases: words(
    '{,Model,HyperlinkedModel}Serializer {,ReadOnlyModel,Model,Generic}ViewSet *APIView BasePermission',
  ),
};
